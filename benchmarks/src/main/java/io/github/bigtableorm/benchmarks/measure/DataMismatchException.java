package io.github.bigtableorm.benchmarks.measure;

import java.util.List;

/** The sides of a comparison did not do the same work, so their times would mean nothing. */
public final class DataMismatchException extends IllegalStateException {

    private DataMismatchException(String message) {
        super(message);
    }

    /** Throws unless the lists are equal. Two empty ones would prove nothing, so they are refused too. */
    public static void requireSame(String what, List<?> expected, List<?> actual) {
        if (expected.isEmpty() || expected.size() != actual.size()) {
            throw new DataMismatchException(
                    "%s: %d rows against the baseline's %d".formatted(what, actual.size(), expected.size()));
        }
        for (int i = 0; i < expected.size(); i++) {
            if (!expected.get(i).equals(actual.get(i))) {
                throw new DataMismatchException("%s: row %d is %.300s where the baseline has %.300s"
                        .formatted(what, i, actual.get(i), expected.get(i)));
            }
        }
    }
}
