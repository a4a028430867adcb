package io.github.bigtableorm.model;

import java.util.EnumMap;
import java.util.Map;

/** How many operations ended in each way. A call on several rows is one operation for each. */
final class Totals {

    private final Map<Outcome, Long> outcomes = new EnumMap<>(Outcome.class);
    private long rounds;
    private long repeats;
    private long faults;

    synchronized void count(Outcome outcome) {
        outcomes.merge(outcome, 1L, Long::sum);
    }

    synchronized void countRepeat() {
        repeats++;
    }

    synchronized void countRound(long faultsInIt) {
        rounds++;
        faults += faultsInIt;
    }

    synchronized void add(Totals other) {
        other.outcomes.forEach((outcome, count) -> outcomes.merge(outcome, count, Long::sum));
        rounds += other.rounds;
        repeats += other.repeats;
        faults += other.faults;
    }

    synchronized long operations() {
        return outcomes.values().stream().mapToLong(Long::longValue).sum();
    }

    synchronized long of(Outcome outcome) {
        return outcomes.getOrDefault(outcome, 0L);
    }

    synchronized long faults() {
        return faults;
    }

    @Override
    public synchronized String toString() {
        return "%d operations in %d rounds: %d done, %d refused, %d unknown, %d failed; %d faults, %d writes applied again"
                .formatted(
                        operations(),
                        rounds,
                        of(Outcome.DONE),
                        of(Outcome.REFUSED),
                        of(Outcome.UNKNOWN),
                        of(Outcome.FAILED),
                        faults,
                        repeats);
    }
}
