package io.github.bigtableorm.benchmarks.measure;

import java.util.function.Supplier;

/**
 * One way to do a workload.
 *
 * @param round gives the action of a new round, with any state of its own fresh
 */
public record Side(String name, Supplier<Action> round) {

    public static Side of(String name, Action action) {
        return new Side(name, () -> action);
    }
}
