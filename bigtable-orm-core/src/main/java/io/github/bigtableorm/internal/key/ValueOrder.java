package io.github.bigtableorm.internal.key;

import com.google.protobuf.ByteString;
import io.github.bigtableorm.internal.bytes.ByteRange;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.time.temporal.TemporalAccessor;
import java.util.Arrays;
import java.util.UUID;
import org.springframework.dao.InvalidDataAccessApiUsageException;
import org.springframework.util.ClassUtils;
import org.springframework.util.NumberUtils;

/** How queries compare values. It is the order of the default key formats, so ranges and filters agree. */
public final class ValueOrder {

    private ValueOrder() {}

    public static boolean supports(Class<?> type) {
        Class<?> boxed = ClassUtils.resolvePrimitiveIfNecessary(type);
        return Comparable.class.isAssignableFrom(boxed) || boxed == byte[].class || boxed == ByteString.class;
    }

    /** Text goes by code point, enums by name, zoned times by instant, bytes and UUIDs unsigned, and the rest by {@code compareTo}. */
    @SuppressWarnings("unchecked")
    public static int compare(Object left, Object right) {
        if (left instanceof String text) {
            return compareCodePoints(text, (String) right);
        } else if (left instanceof Enum<?> constant) {
            return compareCodePoints(constant.name(), ((Enum<?>) right).name());
        } else if (left instanceof OffsetDateTime || left instanceof ZonedDateTime) {
            return Instant.from((TemporalAccessor) left).compareTo(Instant.from((TemporalAccessor) right));
        } else if (left instanceof UUID) {
            return left.toString().compareTo(right.toString());
        } else if (left instanceof byte[] bytes) {
            return Arrays.compareUnsigned(bytes, (byte[]) right);
        } else if (left instanceof ByteString bytes) {
            return ByteRange.compare(bytes, (ByteString) right);
        }
        return ((Comparable<Object>) left).compareTo(right);
    }

    private static int compareCodePoints(String left, String right) {
        for (int i = 0; i < left.length() && i < right.length(); ) {
            int point = left.codePointAt(i);
            if (point != right.codePointAt(i)) {
                return Integer.compare(point, right.codePointAt(i));
            }
            i += Character.charCount(point);
        }
        return Integer.compare(left.length(), right.length());
    }

    /** The value as the given type. A number of another type is converted if that keeps its value. */
    public static Object coerce(Object value, Class<?> type, String subject) {
        Class<?> boxed = ClassUtils.resolvePrimitiveIfNecessary(type);
        if (boxed.isInstance(value)) {
            return value;
        }
        String problem = "%s is of type %s and cannot take the given %s. Pass a value of its own type."
                .formatted(subject, boxed.getSimpleName(), value.getClass().getSimpleName());
        if (value instanceof Number number && Number.class.isAssignableFrom(boxed)) {
            try {
                Number converted = NumberUtils.convertNumberToTargetClass(number, boxed.asSubclass(Number.class));
                if (new BigDecimal(converted.toString()).compareTo(new BigDecimal(number.toString())) == 0) {
                    return converted;
                }
            } catch (IllegalArgumentException e) {
                throw new InvalidDataAccessApiUsageException(problem, e);
            }
        }
        throw new InvalidDataAccessApiUsageException(problem);
    }
}
