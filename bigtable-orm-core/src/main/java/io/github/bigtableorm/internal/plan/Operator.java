package io.github.bigtableorm.internal.plan;

/** How a property is compared with a criterion's arguments. */
public enum Operator {
    EQUAL,
    NOT_EQUAL,
    IN,
    NOT_IN,
    LESS_THAN,
    LESS_THAN_OR_EQUAL,
    GREATER_THAN,
    GREATER_THAN_OR_EQUAL,
    BETWEEN,
    STARTING_WITH,
    ENDING_WITH,
    CONTAINING;

    boolean fixesValue() {
        return this == EQUAL || this == IN;
    }

    boolean orders() {
        return compareTo(LESS_THAN) >= 0 && compareTo(BETWEEN) <= 0;
    }
}
