package io.github.bigtableorm.transfer;

import io.github.bigtableorm.key.KeyText;
import java.math.BigInteger;
import java.time.temporal.Temporal;
import java.util.Arrays;
import java.util.Collection;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.springframework.beans.BeanUtils;
import org.springframework.util.ClassUtils;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonPointer;
import tools.jackson.core.exc.InputCoercionException;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.databind.exc.MismatchedInputException;
import tools.jackson.databind.exc.UnrecognizedPropertyException;

/** Words Jackson's errors for someone who can change the file, but not the parser's settings. */
final class JsonErrors {

    /** The clause in which Jackson names a setting of its own, and all after it. */
    private static final Pattern ADVICE = Pattern.compile(
            "(?s)(: enable `| \\((consider enabling|not recognized as one"
                    + "|start marker|for \\w+ starting|but (could|might) if|(set|enable|disable) [`']?\\w*Feature)).*|, from `[^`]*`");

    private JsonErrors() {}

    static String describe(RuntimeException error) {
        return error instanceof JacksonException json
                ? ADVICE.matcher(json.getOriginalMessage()).replaceAll("")
                : String.valueOf(error.getMessage());
    }

    /** For a record, starting on the given line, that is not JSON. */
    static String malformed(JacksonException error, long line) {
        String message = describe(error);
        if (error instanceof StreamConstraintsException) {
            return "the record is past a limit: " + message + ". Flatten or shorten it";
        } else if (message.contains("UTF-8") || message.contains("code 0)")) {
            return "it is not UTF-8 text. Save the file as UTF-8 or, if it is gzip, end its name in .gz";
        }
        long at =
                error.getLocation() == null ? line : line + error.getLocation().getLineNr() - 1;
        return "malformed JSON" + (at > line ? ", noticed on line " + at : "") + ": " + message
                + ". Write it as standard JSON";
    }

    /** For JSON that is no value of its type. */
    static String unfit(JacksonException error, Json value) {
        JsonPointer path = JsonPointer.empty();
        for (JacksonException.Reference step : error.getPath()) {
            path = step.getPropertyName() != null
                    ? path.appendProperty(step.getPropertyName())
                    : path.appendIndex(Math.max(0, step.getIndex()));
        }
        String place = path.matches() ? "" : "at " + KeyText.quote(path.toString()) + ", ";
        if (error instanceof UnrecognizedPropertyException unknown) {
            return "%sfield %s is not one of %s. Remove or rename it"
                    .formatted(place, KeyText.quote(unknown.getPropertyName()), unknown.getKnownPropertyIds());
        }
        Class<?> type = error instanceof MismatchedInputException mismatch
                ? mismatch.getTargetType()
                : error instanceof InputCoercionException overflow ? overflow.getTargetType() : null;
        String found = Json.MAPPER.readTree(value.text()).at(path).toString();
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
