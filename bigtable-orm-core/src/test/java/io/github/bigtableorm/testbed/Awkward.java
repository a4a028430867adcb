package io.github.bigtableorm.testbed;

import com.google.common.primitives.Ints;
import com.google.protobuf.ByteString;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Seeded values, with the ones that break keys and cells coming up often. */
public final class Awkward {

    private static final List<String> PIECES = List.of(
            "", "a", "a", "b", "ab", " ", "!", "#", "#", "|", "::", ":", "-", "0", "\0", "\1", "\n", "\"", "\\", "é",
            "\uFFFF", "😀", "A", "~", ".");
    private static final List<Long> LONGS = List.of(
            Long.MIN_VALUE,
            Long.MIN_VALUE + 1,
            -8193L,
            -8192L,
            -100L,
            -65L,
            -64L,
            -5L,
            -1L,
            0L,
            1L,
            2L,
            9L,
            10L,
            63L,
            64L,
            100L,
            255L,
            256L,
            Long.MAX_VALUE - 1,
            Long.MAX_VALUE);
    private static final List<Double> DOUBLES = List.of(
            Double.NaN,
            Double.NEGATIVE_INFINITY,
            -Double.MAX_VALUE,
            -1.5,
            -0.0,
            0.0,
            Double.MIN_VALUE,
            1.23,
            Double.parseDouble("2e23"),
            1e7,
            Double.POSITIVE_INFINITY);

    private final Random random;

    public Awkward(long seed) {
        this.random = new Random(seed);
    }

    public int below(int bound) {
        return random.nextInt(bound);
    }

    public boolean flag() {
        return random.nextBoolean();
    }

    public <T> T oneOf(List<T> values) {
        return values.get(below(values.size()));
    }

    public String text() {
        return Stream.generate(() -> oneOf(PIECES)).limit(below(4)).collect(Collectors.joining());
    }

    public ByteString bytes() {
        byte[] bytes = new byte[below(4)];
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = oneOf(List.of(0, 0, 1, 2, 0x23, 0x7F, 0x80, 0xFE, 0xFF, 0xFF))
                    .byteValue();
        }
        return ByteString.copyFrom(bytes);
    }

    public ByteString noise(int maxLength) {
        byte[] bytes = new byte[below(maxLength + 1)];
        random.nextBytes(bytes);
        return ByteString.copyFrom(bytes);
    }

    public long anyLong() {
        return below(3) > 0 ? oneOf(LONGS) : random.nextLong() >> below(64);
    }

    public int anyInt() {
        return Ints.saturatedCast(anyLong());
    }

    public double anyDouble() {
        return flag()
                ? oneOf(DOUBLES)
                : flag() ? Double.longBitsToDouble(random.nextLong()) : random.nextInt(100_000) / 100.0;
    }

    public Instant instant() {
        long seconds = oneOf(List.of(-62_000_000_000L, -1L, 0L, 1L, 1_700_000_000L, 1_700_000_040L, 253_402_300_799L));
        return Instant.ofEpochSecond(
                flag() ? seconds : random.nextInt(),
                oneOf(List.of(0, 0, 1, 999, 1000, 1_000_000, 123_456_789, 999_999_999)));
    }

    public UUID uuid() {
        return new UUID(flag() ? anyLong() : (random.nextLong() & ~0xF000L) | 0x1000L, anyLong());
    }
}
