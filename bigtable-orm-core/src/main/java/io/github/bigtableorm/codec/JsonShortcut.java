package io.github.bigtableorm.codec;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.google.protobuf.ByteString;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.io.NumberInput;
import tools.jackson.core.io.NumberOutput;

/** Reads and writes the easy JSON values of one type without a parser. Null leaves a value to Jackson. */
interface JsonShortcut {

    JsonShortcut NONE = new JsonShortcut() {};

    default byte @Nullable [] write(Object value) {
        return null;
    }

    default @Nullable Object read(ByteString json) {
        return null;
    }

    static JsonShortcut of(Class<?> type) {
        if (type.isEnum()) {
            boolean annotated = Stream.of(
                            new AnnotatedElement[] {type},
                            type.getDeclaredFields(),
                            type.getMethods(),
                            type.getDeclaredMethods())
                    .flatMap(Arrays::stream)
                    .anyMatch(element -> element.getAnnotations().length > 0
                            && !(element instanceof Method method
                                    && method.getDeclaringClass().getName().startsWith("java.")));
            return annotated ? NONE : new Constants(type.getEnumConstants());
        }
        return Arrays.stream(Scalar.values())
                .filter(scalar -> scalar.type == type)
                .<JsonShortcut>map(scalar -> scalar)
                .findFirst()
                .orElse(NONE);
    }

    /** An enum with no annotation that could rename its constants. */
    final class Constants implements JsonShortcut {

        private final Map<ByteString, Object> byJson = new HashMap<>();

        Constants(Object[] constants) {
            for (Object constant : constants) {
                byJson.put(ByteString.copyFromUtf8('"' + ((Enum<?>) constant).name() + '"'), constant);
            }
        }

        @Override
        public byte @Nullable [] write(Object value) {
            return Scalar.STRING.write(((Enum<?>) value).name());
        }

        @Override
        public @Nullable Object read(ByteString json) {
            return byJson.get(json);
        }
    }

    enum Scalar implements JsonShortcut {
        STRING(String.class) {
            @Override
            public byte @Nullable [] write(Object value) {
                String text = (String) value;
                byte[] json = new byte[text.length() + 2];
                for (int i = 0; i < text.length(); i++) {
                    char next = text.charAt(i);
                    if (next > '~' || needsEscape(next)) {
                        return null;
                    }
                    json[i + 1] = (byte) next;
                }
                json[0] = '"';
                json[json.length - 1] = '"';
                return json;
            }

            @Override
            public @Nullable String read(ByteString json) {
                int last = json.size() - 1;
                if (last < 1 || json.byteAt(0) != '"' || json.byteAt(last) != '"') {
                    return null;
                }
                String text = json.substring(1, last).toStringUtf8();
                for (int i = 0; i < text.length(); i++) {
                    // The replacement character may stand for malformed bytes.
                    if (needsEscape(text.charAt(i)) || text.charAt(i) == '\uFFFD') {
                        return null;
                    }
                }
                return text;
            }
        },

        LONG(Long.class) {
            @Override
            public byte[] write(Object value) {
                return value.toString().getBytes(US_ASCII);
            }

            @Override
            public @Nullable Object read(ByteString json) {
                long value = wholeNumber(json, 18);
                return value == NOT_EASY ? null : (Object) value;
            }
        },

        INTEGER(Integer.class) {
            @Override
            public byte @Nullable [] write(Object value) {
                return LONG.write(value);
            }

            @Override
            public @Nullable Object read(ByteString json) {
                long value = wholeNumber(json, 10);
                return value != (int) value ? null : (Object) (int) value;
            }
        },

        DOUBLE(Double.class) {
            @Override
            public byte @Nullable [] write(Object value) {
                return Double.isFinite((Double) value)
                        ? NumberOutput.toString((Double) value, true).getBytes(US_ASCII)
                        : null;
            }

            @Override
            public @Nullable Object read(ByteString json) {
                int start = json.size() > 0 && json.byteAt(0) == '-' ? 1 : 0;
                int point = skipDigits(json, start);
                boolean easy = point > start
                        && (point == start + 1 || json.byteAt(start) != '0')
                        && point + 1 < json.size()
                        && json.byteAt(point) == '.'
                        && skipDigits(json, point + 1) == json.size();
                return easy ? (Object) NumberInput.parseDouble(json.toStringUtf8(), true) : null;
            }
        },

        BOOLEAN(Boolean.class) {
            @Override
            public byte @Nullable [] write(Object value) {
                return LONG.write(value);
            }

            @Override
            public @Nullable Object read(ByteString json) {
                if (TRUE.equals(json)) {
                    return true;
                }
                return FALSE.equals(json) ? false : null;
            }
        },

        IDENTIFIER(UUID.class) {
            @Override
            public byte @Nullable [] write(Object value) {
                return STRING.write(value.toString());
            }

            @Override
            public @Nullable Object read(ByteString json) {
                try {
                    if (json.size() == 38 && STRING.read(json) instanceof String text) {
                        UUID id = UUID.fromString(text);
                        return id.toString().equals(text) ? id : null;
                    }
                    return null;
                } catch (IllegalArgumentException notEasy) {
                    return null;
                }
            }
        },

        INSTANT(Instant.class) {
            @Override
            public byte @Nullable [] write(Object value) {
                Instant instant = (Instant) value;
                if (instant.getEpochSecond() < 0 || instant.getEpochSecond() >= YEAR_10000) {
                    return null;
                }
                // LocalDateTime writes what Instant does, many times faster, but leaves out seconds that are zero.
                String text = LocalDateTime.ofEpochSecond(instant.getEpochSecond(), instant.getNano(), ZoneOffset.UTC)
                        .toString();
                return STRING.write(text + (text.length() == 16 ? ":00Z" : "Z"));
            }

            @Override
            public @Nullable Object read(ByteString json) {
                int end = json.size() - 2;
                if (end < 20 || end == 21 || end > 30 || json.byteAt(end) != 'Z' || json.byteAt(end + 1) != '"') {
                    return null;
                }
                int[] fields = new int[8];
                int field = 0;
                for (int i = 0; i < INSTANT_SHAPE.length(); i++) {
                    char expected = INSTANT_SHAPE.charAt(i);
                    int next = i < end ? json.byteAt(i) : expected;
                    if (expected != '0' ? next != expected : next < '0' || next > '9') {
                        return null;
                    } else if (expected == '0') {
                        fields[field] = fields[field] * 10 + (next - '0');
                    } else {
                        field++;
                    }
                }
                try {
                    return LocalDateTime.of(fields[1], fields[2], fields[3], fields[4], fields[5], fields[6], fields[7])
                            .toInstant(ZoneOffset.UTC);
                } catch (DateTimeException notEasy) {
                    return null;
                }
            }
        };

        private static final long NOT_EASY = Long.MIN_VALUE;
        private static final long YEAR_10000 = 253_402_300_800L;
        private static final String INSTANT_SHAPE = "\"0000-00-00T00:00:00.000000000";
        private static final ByteString TRUE = ByteString.copyFromUtf8("true");
        private static final ByteString FALSE = ByteString.copyFromUtf8("false");

        private final Class<?> type;

        Scalar(Class<?> type) {
            this.type = type;
        }

        private static boolean needsEscape(char next) {
            return next < ' ' || next == '"' || next == '\\';
        }

        private static long wholeNumber(ByteString json, int maxDigits) {
            int start = json.size() > 0 && json.byteAt(0) == '-' ? 1 : 0;
            int digits = json.size() - start;
            if (digits < 1 || digits > maxDigits || (digits > 1 && json.byteAt(start) == '0')) {
                return NOT_EASY;
            }
            long value = 0;
            for (int i = start; i < json.size(); i++) {
                int digit = json.byteAt(i) - '0';
                if (digit < 0 || digit > 9) {
                    return NOT_EASY;
                }
                value = value * 10 + digit;
            }
            return start == 1 ? -value : value;
        }

        private static int skipDigits(ByteString json, int from) {
            int at = from;
            while (at < json.size() && json.byteAt(at) >= '0' && json.byteAt(at) <= '9') {
                at++;
            }
            return at;
        }
    }
}
