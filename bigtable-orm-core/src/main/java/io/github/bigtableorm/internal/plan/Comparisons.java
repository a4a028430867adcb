package io.github.bigtableorm.internal.plan;

import static java.util.Objects.requireNonNull;

import io.github.bigtableorm.internal.key.ValueOrder;
import io.github.bigtableorm.internal.plan.CriteriaNode.Comparison;
import io.github.bigtableorm.mapping.Versioned;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.time.temporal.TemporalAccessor;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.springframework.core.ResolvableType;
import org.springframework.dao.InvalidDataAccessApiUsageException;
import org.springframework.util.ClassUtils;
import org.springframework.util.CollectionUtils;

/** What each operator means, on decoded values. */
final class Comparisons {

    private Comparisons() {}

    /** Refuses an operator that makes no sense for the property, whatever its arguments. */
    static void check(Comparison<?> comparison, Operand operand) {
        Class<?> type = operand.valueClass();
        Operator operator = comparison.operator();
        boolean text = type == String.class;
        boolean container = Collection.class.isAssignableFrom(type)
                || Map.class.isAssignableFrom(type)
                || (type.isArray() && type != byte[].class);
        String needed = null;
        if (operator == Operator.CONTAINING && !text && !container) {
            needed = "text, a collection or a map";
        } else if ((operator == Operator.STARTING_WITH || operator == Operator.ENDING_WITH) && !text) {
            needed = "text";
        } else if (comparison.ignoreCase() && argumentType(operator, operand) != String.class) {
            needed = "text, as it ignores case";
        } else if (operator.orders() && operand.part() < 0 && !ValueOrder.supports(type)) {
            needed = "a Comparable value; compare one of its properties instead";
        }
        if (needed != null) {
            throw new InvalidDataAccessApiUsageException("%s on '%s', which is of type %s, needs %s."
                    .formatted(operator, operand.path(), type.getSimpleName(), needed));
        }
    }

    static Class<?> argumentType(Operator operator, Operand operand) {
        ResolvableType type = operand.type();
        if (operator != Operator.CONTAINING || operand.valueClass() == String.class) {
            return operand.valueClass();
        }
        ResolvableType element = type.isArray()
                ? type.getComponentType()
                : Map.class.isAssignableFrom(type.toClass())
                        ? type.asMap().getGeneric(0)
                        : type.asCollection().getGeneric(0);
        return ClassUtils.resolvePrimitiveIfNecessary(
                (element.toClass() == Versioned.class ? element.getGeneric(0) : element).toClass());
    }

    /** The arguments as values of the property's type. Only equality takes null. */
    static List<@Nullable Object> arguments(Comparison<?> comparison, Operand operand) {
        Class<?> type = argumentType(comparison.operator(), operand);
        String subject = "Property '" + operand.path() + "'";
        List<@Nullable Object> arguments = new ArrayList<>();
        for (Object given : comparison.arguments()) {
            Object value = Operand.unwrap(given);
            if (value == null && comparison.operator().compareTo(Operator.NOT_IN) > 0) {
                throw new InvalidDataAccessApiUsageException("%s on '%s' was given null. Pass a value, or use IsNull."
                        .formatted(comparison.operator(), operand.path()));
            }
            arguments.add(value == null ? null : ValueOrder.coerce(value, type, subject));
        }
        return arguments;
    }

    static Predicate<Candidate> test(Comparison<?> comparison, Operand operand) {
        UnaryOperator<@Nullable Object> fold =
                value -> comparison.ignoreCase() && value instanceof String text ? foldCase(text) : value;
        List<@Nullable Object> arguments =
                arguments(comparison, operand).stream().map(fold).toList();
        Operator operator = comparison.operator();
        if (operator.compareTo(Operator.NOT_IN) <= 0) {
            Set<@Nullable Object> accepted = new HashSet<>();
            arguments.forEach(argument -> accepted.add(identity(argument, operand)));
            return candidate ->
                    accepted.contains(identity(fold.apply(operand.getter().apply(candidate)), operand))
                            == operator.fixesValue();
        }
        Object first = requireNonNull(arguments.get(0));
        Object sought = identity(first, operand);
        Comparator<Object> order = comparison.ignoreCase() ? ValueOrder::compare : operand.comparator();
        Predicate<Object> test = switch (operator) {
            case LESS_THAN -> value -> order.compare(value, first) < 0;
            case LESS_THAN_OR_EQUAL -> value -> order.compare(value, first) <= 0;
            case GREATER_THAN -> value -> order.compare(value, first) > 0;
            case GREATER_THAN_OR_EQUAL -> value -> order.compare(value, first) >= 0;
            case BETWEEN ->
                value ->
                        order.compare(value, first) >= 0 && order.compare(value, requireNonNull(arguments.get(1))) <= 0;
            case STARTING_WITH -> value -> ((String) value).startsWith((String) first);
            case ENDING_WITH -> value -> ((String) value).endsWith((String) first);
            default ->
                value -> value instanceof String text
                        ? text.contains((String) first)
                        : elements(value).stream()
                                .anyMatch(element ->
                                        Objects.equals(identity(fold.apply(Operand.unwrap(element)), operand), sought));
        };
        return candidate -> {
            Object value = fold.apply(operand.getter().apply(candidate));
            return value != null && test.test(value);
        };
    }

    private static Collection<?> elements(Object container) {
        if (container instanceof Map<?, ?> map) {
            return map.keySet();
        }
        return container instanceof Collection<?> collection ? collection : CollectionUtils.arrayToList(container);
    }

    /** A stand-in that is equal when the values count as equal: arrays by content, decimal columns by value, zoned ones by instant. */
    static @Nullable Object identity(@Nullable Object value, Operand operand) {
        if (value instanceof BigDecimal decimal && operand.part() == Operand.NOT_KEY) {
            return decimal.stripTrailingZeros();
        } else if ((value instanceof OffsetDateTime || value instanceof ZonedDateTime)
                && operand.part() == Operand.NOT_KEY) {
            return Instant.from((TemporalAccessor) value);
        } else if (value != null && value.getClass().isArray()) {
            return CollectionUtils.arrayToList(value);
        }
        return value;
    }

    /** Equal for two texts exactly when {@link String#equalsIgnoreCase} holds. */
    private static String foldCase(String text) {
        StringBuilder folded = new StringBuilder(text.length());
        text.codePoints().forEach(point -> folded.appendCodePoint(Character.toLowerCase(Character.toUpperCase(point))));
        return folded.toString();
    }
}
