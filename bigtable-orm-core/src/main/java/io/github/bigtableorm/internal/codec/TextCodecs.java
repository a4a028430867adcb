package io.github.bigtableorm.internal.codec;

import com.google.common.base.Utf8;
import com.google.protobuf.ByteString;
import io.github.bigtableorm.codec.CellCodec;
import io.github.bigtableorm.codec.Encoding;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.YearMonth;
import java.time.ZonedDateTime;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;
import org.springframework.util.StringUtils;

/** {@link Encoding#TEXT}. */
final class TextCodecs {

    static final SimpleCodec<String> STRING = new SimpleCodec<>(
            text -> {
                // Throws for half a surrogate pair, which would otherwise be stored as '?'.
                int unused = Utf8.encodedLength(text);
                return ByteString.copyFromUtf8(text);
            },
            bytes -> {
                Assert.isTrue(bytes.isValidUtf8(), "it is not valid UTF-8");
                return bytes.toStringUtf8();
            },
            true);

    private static final Map<Class<?>, Function<String, Object>> PARSERS = Map.ofEntries(
            Map.entry(Boolean.class, TextCodecs::parseBoolean),
            Map.entry(Character.class, TextCodecs::parseCharacter),
            Map.entry(Byte.class, Byte::valueOf),
            Map.entry(Short.class, Short::valueOf),
            Map.entry(Integer.class, Integer::valueOf),
            Map.entry(Long.class, Long::valueOf),
            Map.entry(Float.class, text -> Float.valueOf(decimal(text))),
            Map.entry(Double.class, text -> Double.valueOf(decimal(text))),
            Map.entry(BigInteger.class, BigInteger::new),
            Map.entry(BigDecimal.class, BigDecimal::new),
            Map.entry(UUID.class, UUID::fromString),
            Map.entry(URI.class, URI::create),
            Map.entry(Instant.class, Instant::parse),
            Map.entry(Duration.class, Duration::parse),
            Map.entry(Period.class, Period::parse),
            Map.entry(YearMonth.class, YearMonth::parse),
            Map.entry(LocalDate.class, LocalDate::parse),
            Map.entry(LocalTime.class, LocalTime::parse),
            Map.entry(LocalDateTime.class, LocalDateTime::parse),
            Map.entry(OffsetDateTime.class, OffsetDateTime::parse),
            Map.entry(ZonedDateTime.class, ZonedDateTime::parse));

    private TextCodecs() {}

    @SuppressWarnings({"unchecked", "rawtypes"})
    static @Nullable CellCodec<?> of(Class<?> type) {
        if (type == String.class) {
            return STRING;
        } else if (type.isEnum()) {
            return STRING.<Enum>via(Enum::name, name -> Enum.valueOf((Class) type, name));
        }
        Function<String, Object> parser = PARSERS.get(type);
        return parser == null ? null : STRING.via(Object::toString, parser);
    }

    private static Boolean parseBoolean(String text) {
        Assert.isTrue(text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false"), "it is neither true nor false");
        return Boolean.valueOf(text);
    }

    private static Character parseCharacter(String text) {
        Assert.isTrue(text.length() == 1, "it is not one character");
        return text.charAt(0);
    }

    /** Java's own parser would pass over white space and a trailing 'd' or 'f'. */
    private static String decimal(String text) {
        Assert.isTrue(
                text.equals(text.trim())
                        && !StringUtils.endsWithIgnoreCase(text, "d")
                        && !StringUtils.endsWithIgnoreCase(text, "f"),
                "it is not a number");
        return text;
    }
}
