package io.github.bigtableorm.transfer;

import com.google.common.base.CharMatcher;
import io.github.bigtableorm.internal.bytes.KeyText;
import java.math.BigInteger;
import java.time.temporal.Temporal;
import java.util.Arrays;
import java.util.Collection;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.springframework.beans.BeanUtils;
import org.springframework.util.ClassUtils;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonPointer;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.exc.InputCoercionException;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.exc.StreamReadException;
import tools.jackson.core.exc.UnexpectedEndOfInputException;
import tools.jackson.databind.exc.MismatchedInputException;
import tools.jackson.databind.exc.UnrecognizedPropertyException;

/** Words Jackson's errors for someone who can change the file, but not the parser's settings. */
final class JsonErrors {

    static final String NOT_UTF_8 =
            "it is not UTF-8 text. Save the file as UTF-8 or, if it is gzip, end its name in .gz";

    /** The bytes shown on either side of a syntax error. */
    private static final int CONTEXT = 16;

    private static final CharMatcher UNDECODED = CharMatcher.is('\uFFFD');

    private JsonErrors() {}

    static String describe(RuntimeException error) {
        return error instanceof JacksonException json ? json.getOriginalMessage() : String.valueOf(error.getMessage());
    }

    static IllegalArgumentException expected(String what, String found) {
        return new IllegalArgumentException("expected " + what + ", but found " + KeyText.quote(found));
    }

    static String inField(String name, String problem) {
        return "in field " + KeyText.quote(name) + ", " + problem;
    }

    static String unknownField(String name, Collection<?> known) {
        return "field %s is not one of %s. Remove or rename it".formatted(KeyText.quote(name), known);
    }

    /** For a record, starting on the given line, that the parser could not pass. */
    static String malformed(RuntimeException error, JsonParser parser, RecordBuffer record, long line) {
        if (error instanceof StreamConstraintsException) {
            StreamReadConstraints limits = RecordParser.LIMITS;
            return parser.streamReadContext().getNestingDepth() > limits.getMaxNestingDepth()
                    ? "the record is past a limit: it nests deeper than %d levels. Flatten it"
                            .formatted(limits.getMaxNestingDepth())
                    : "the record is past a limit: a number has over %d digits, or a field name over %d characters. Shorten it"
                            .formatted(limits.getMaxNumberLength(), limits.getMaxNameLength());
        }
        if (!(error instanceof StreamReadException syntax) || syntax.getLocation() == null) {
            return describe(error);
        }
        int at = (int) syntax.getLocation().getByteOffset();
        // Either end of the excerpt may cut a character in two.
        String near = UNDECODED.trimTrailingFrom(record.text(Math.max(0, at - CONTEXT), at + CONTEXT));
        near = at > CONTEXT ? UNDECODED.trimLeadingFrom(near) : near;
        if (UNDECODED.matchesAnyOf(near) || near.contains("\0")) {
            return NOT_UTF_8;
        }
        int further = syntax.getLocation().getLineNr() - 1;
        return "malformed JSON%s: %s near `%s`. Write it as standard JSON"
                .formatted(
                        further > 0 ? ", noticed on line " + (line + further) : "",
                        syntax instanceof UnexpectedEndOfInputException
                                ? "the file ends within the record,"
                                : "something is missing or not allowed",
                        near.strip());
    }

    /** For JSON that is no value of its type. */
    static String unfit(JacksonException error, String json) {
        JsonPointer path = JsonPointer.empty();
        for (JacksonException.Reference step : error.getPath()) {
            path = step.getPropertyName() != null
                    ? path.appendProperty(step.getPropertyName())
                    : path.appendIndex(Math.max(0, step.getIndex()));
        }
        String place = path.matches() ? "" : "at " + KeyText.quote(path.toString()) + ", ";
        if (error instanceof UnrecognizedPropertyException unknown) {
            return place + unknownField(unknown.getPropertyName(), unknown.getKnownPropertyIds());
        }
        Class<?> type = error instanceof MismatchedInputException mismatch
                ? mismatch.getTargetType()
                : error instanceof InputCoercionException overflow ? overflow.getTargetType() : null;
        String found = RecordParser.MAPPER.readTree(json).at(path).toString();
        if (type == null || found.isEmpty() || (found.startsWith("{") && !isFlat(type))) {
            return place + describe(error);
        }
        Class<?> element = type.isArray() ? type.getComponentType() : type;
        return place
                + (element.isPrimitive() && found.equals("null")
                        ? nullFor(element)
                        : "expected %s, but found %s. Correct the value"
                                .formatted(expected(type), KeyText.quote(found)));
    }

    static String nullFor(Class<?> primitive) {
        return "null does not fit the type %s. Give a value, or declare the property as %s"
                .formatted(
                        primitive,
                        ClassUtils.resolvePrimitiveIfNecessary(primitive).getSimpleName());
    }

    private static boolean isFlat(Class<?> type) {
        return BeanUtils.isSimpleValueType(type) || type.isArray() || Collection.class.isAssignableFrom(type);
    }

    private static String expected(Class<?> declared) {
        Class<?> type = ClassUtils.resolvePrimitiveIfNecessary(declared);
        if (type.isEnum()) {
            return Arrays.stream(type.getEnumConstants())
                    .map(constant -> ((Enum<?>) constant).name())
                    .collect(Collectors.joining(", ", "one of [", "]"));
        } else if (Number.class.isAssignableFrom(type)) {
            boolean whole = Set.of(Byte.class, Short.class, Integer.class, Long.class, BigInteger.class)
                    .contains(type);
            return "a number without quotes%s that fits %s"
                    .formatted(whole ? " or decimal point" : "", declared.getSimpleName());
        } else if (type == Boolean.class) {
            return "true or false";
        } else if (type == String.class) {
            return "text in quotes";
        } else if (type == byte[].class) {
            return "base64 text";
        } else if (Temporal.class.isAssignableFrom(type)) {
            return "ISO 8601 text for " + type.getSimpleName();
        } else if (type.isArray() || Collection.class.isAssignableFrom(type)) {
            return "an array";
        }
        return Map.class.isAssignableFrom(type) ? "an object" : "the JSON form of " + type.getSimpleName();
    }
}
