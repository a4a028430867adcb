package io.github.bigtableorm.internal.codec;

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
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.io.NumberInput;
import tools.jackson.core.io.NumberOutput;

/**
 * Reads and writes the easy JSON values of one type. Null leaves a value to Jackson. For a cell of a few bytes, setting
 * up a parser or a generator costs several times as much as the value itself.
 */
record JsonShortcut(Function<Object, byte @Nullable []> writer, Function<ByteString, @Nullable Object> reader) {

    static final JsonShortcut NONE = new JsonShortcut(value -> null, json -> null);

    private static final long NOT_EASY = Long.MIN_VALUE;
    private static final long YEAR_10000 = 253_402_300_800L;
    private static final String INSTANT_SHAPE = "\"0000-00-00T00:00:00.000000000";
    private static final ByteString TRUE = ByteString.copyFromUtf8("true");
    private static final ByteString FALSE = ByteString.copyFromUtf8("false");

    private static final Map<Class<?>, JsonShortcut> SCALARS = Map.of(
            String.class, new JsonShortcut(JsonShortcut::quoted, JsonShortcut::readString),
            Long.class, new JsonShortcut(JsonShortcut::bare, JsonShortcut::readLong),
            Integer.class, new JsonShortcut(JsonShortcut::bare, JsonShortcut::readInteger),
            Double.class, new JsonShortcut(value -> writeDouble((Double) value), JsonShortcut::readDouble),
            Boolean.class, new JsonShortcut(JsonShortcut::bare, JsonShortcut::readBoolean),
            UUID.class, new JsonShortcut(JsonShortcut::quoted, JsonShortcut::readUuid),
            Instant.class, new JsonShortcut(value -> writeInstant((Instant) value), JsonShortcut::readInstant));

    static JsonShortcut of(Class<?> type) {
        if (!type.isEnum() || mayRenameConstants(type)) {
            return SCALARS.getOrDefault(type, NONE);
        }
        Map<ByteString, Object> constants = new HashMap<>();
        for (Object constant : type.getEnumConstants()) {
            constants.put(ByteString.copyFromUtf8('"' + ((Enum<?>) constant).name() + '"'), constant);
        }
        return new JsonShortcut(value -> quoted(((Enum<?>) value).name()), constants::get);
    }

    private static boolean mayRenameConstants(Class<?> type) {
        return Stream.of(
                        new AnnotatedElement[] {type},
                        type.getDeclaredFields(),
                        type.getMethods(),
                        type.getDeclaredMethods())
                .flatMap(Arrays::stream)
                .anyMatch(element -> element.getAnnotations().length > 0
                        && !(element instanceof Method method
                                && method.getDeclaringClass().getName().startsWith("java.")));
    }

    private static byte[] bare(Object value) {
        return value.toString().getBytes(US_ASCII);
    }

    private static byte @Nullable [] quoted(Object value) {
        String text = value.toString();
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

    private static byte @Nullable [] writeDouble(double value) {
        return Double.isFinite(value) ? bare(NumberOutput.toString(value, true)) : null;
    }

    private static byte @Nullable [] writeInstant(Instant instant) {
        if (instant.getEpochSecond() < 0 || instant.getEpochSecond() >= YEAR_10000) {
            return null;
        }
        // LocalDateTime writes what Instant does, many times faster, but leaves out seconds that are zero.
        String text = LocalDateTime.ofEpochSecond(instant.getEpochSecond(), instant.getNano(), ZoneOffset.UTC)
                .toString();
        return quoted(text + (text.length() == 16 ? ":00Z" : "Z"));
    }

    private static @Nullable String readString(ByteString json) {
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

    private static @Nullable Long readLong(ByteString json) {
        long value = wholeNumber(json, 18);
        return value == NOT_EASY ? null : value;
    }

    private static @Nullable Integer readInteger(ByteString json) {
        long value = wholeNumber(json, 10);
        return value != (int) value ? null : (int) value;
    }

    private static @Nullable Double readDouble(ByteString json) {
        int start = json.size() > 0 && json.byteAt(0) == '-' ? 1 : 0;
        int point = skipDigits(json, start);
        boolean easy = point > start
                && (point == start + 1 || json.byteAt(start) != '0')
                && point + 1 < json.size()
                && json.byteAt(point) == '.'
                && skipDigits(json, point + 1) == json.size();
        return easy ? NumberInput.parseDouble(json.toStringUtf8(), true) : null;
    }

    private static @Nullable Boolean readBoolean(ByteString json) {
        boolean value = TRUE.equals(json);
        return (value || FALSE.equals(json)) ? value : null;
    }

    private static @Nullable UUID readUuid(ByteString json) {
        String text = json.size() == 38 ? readString(json) : null;
        try {
            UUID id = text == null ? null : UUID.fromString(text);
            return id != null && id.toString().equals(text) ? id : null;
        } catch (IllegalArgumentException notEasy) {
            return null;
        }
    }

    private static @Nullable Instant readInstant(ByteString json) {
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
