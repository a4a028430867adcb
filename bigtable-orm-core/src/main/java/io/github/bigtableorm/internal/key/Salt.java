package io.github.bigtableorm.internal.key;

import com.google.common.primitives.Bytes;
import com.google.protobuf.ByteString;
import io.github.bigtableorm.key.SaltFunction;
import io.github.bigtableorm.key.Salted;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.InvalidDataAccessApiUsageException;
import org.springframework.util.Assert;

/**
 * The buckets of a {@link Salted} key.
 *
 * @param parts how many leading parts are hashed
 */
record Salt(List<ByteString> prefixes, int parts, SaltFunction function) {

    private static final int MAX_BUCKETS = 256;

    static final Salt NONE = new Salt(List.of(ByteString.EMPTY), 0, (parts, encoded, buckets) -> 0);

    /** Throws IllegalArgumentException, with the remedy, if the annotation does not fit the parts. */
    static Salt of(Salted salted, List<String> partNames, Function<Class<?>, Object> beans) {
        int buckets = salted.prefixes().length > 0 ? salted.prefixes().length : salted.buckets();
        Assert.isTrue(buckets >= 2 && buckets <= MAX_BUCKETS, "@Salted needs from 2 to 256 buckets.");
        String numbered = "%0" + Integer.toString(buckets - 1).length() + "d#";
        List<ByteString> prefixes = IntStream.range(0, buckets)
                .mapToObj(i ->
                        salted.prefixes().length > 0 ? salted.prefixes()[i] : String.format(Locale.ROOT, numbered, i))
                .map(ByteString::copyFromUtf8)
                .toList();
        for (ByteString prefix : prefixes) {
            Assert.isTrue(
                    prefixes.stream().filter(other -> other.startsWith(prefix)).count() == 1,
                    "one @Salted prefix starts with another. End each with a delimiter.");
        }
        List<String> hashed = salted.parts().length == 0 ? partNames : List.of(salted.parts());
        Assert.isTrue(
                !hashed.isEmpty() && Collections.indexOfSubList(partNames, hashed) == 0,
                () -> "@Salted must hash leading parts of a key with named parts, in key order: " + partNames + ".");
        SaltFunction function =
                salted.function() == SaltFunction.class ? Salt::crc32 : (SaltFunction) beans.apply(salted.function());
        return new Salt(prefixes, hashed.size(), function);
    }

    private static int crc32(List<Object> parts, byte[] encoded, int buckets) {
        CRC32 crc = new CRC32();
        crc.update(encoded);
        return (int) (crc.getValue() % buckets);
    }

    ByteString prefixFor(Object[] values, byte[][] fields) {
        int bucket = function.bucket(
                Arrays.asList(values).subList(0, parts), Bytes.concat(Arrays.copyOf(fields, parts)), prefixes.size());
        if (bucket < 0 || bucket >= prefixes.size()) {
            throw new InvalidDataAccessApiUsageException("%s chose bucket %d. It must return 0 to %d."
                    .formatted(function.getClass().getName(), bucket, prefixes.size() - 1));
        }
        return prefixes.get(bucket);
    }

    @Nullable
    ByteString prefixOf(ByteString key) {
        for (ByteString prefix : prefixes) {
            // Runs for every row that is read, and startsWith allocates.
            int same = 0;
            while (same < Math.min(prefix.size(), key.size()) && key.byteAt(same) == prefix.byteAt(same)) {
                same++;
            }
            if (same == prefix.size()) {
                return prefix;
            }
        }
        return null;
    }
}
