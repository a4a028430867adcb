package io.github.bigtableorm.model;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The histories of one round, on one time line. */
final class Journal {

    private record Entity(Shape shape, String id) {}

    private final Map<Entity, History> histories = new LinkedHashMap<>();
    private final AtomicLong ticks = new AtomicLong();
    private final Ledger ledger;
    private final Totals totals;

    Journal(Ledger ledger, Totals totals) {
        this.ledger = ledger;
        this.totals = totals;
    }

    /** Comes before any caller starts. */
    void open(Shape shape, String id, RowState initial) {
        histories.put(new Entity(shape, id), new History(shape.type().getSimpleName() + " " + id, initial));
    }

    History history(Shape shape, String id) {
        return histories.get(new Entity(shape, id));
    }

    long tick() {
        return ticks.incrementAndGet();
    }

    void read(Shape shape, String id, long start, String text, @Nullable Object entity) {
        Map<String, Object> seen = shape.observe(entity);
        history(shape, id)
                .add(start, tick(), text + " -> " + (seen == null ? "absent" : seen), state -> Spec.read(state, seen));
        totals.count(Outcome.DONE);
    }

    void failedRead() {
        totals.count(Outcome.FAILED);
    }

    void write(Shape shape, String id, long start, String text, Write write, @Nullable String token, Outcome outcome) {
        long end = tick();
        int applied = token == null ? 0 : ledger.timesApplied(token);
        String told = text + " -> " + outcome + (applied > 1 ? ", applied " + applied + " times" : "");
        boolean mayRepeat =
                !write.repeatableOver().isEmpty() && (outcome == Outcome.DONE || outcome == Outcome.UNKNOWN);
        int repeats = mayRepeat ? Math.max(0, applied - 1) : 0;
        history(shape, id).add(start, end, told, write, outcome, repeats);
        totals.count(outcome);
        IntStream.range(0, repeats).forEach(repeat -> totals.countRepeat());
    }

    List<String> faults() {
        return histories.values().stream()
                .map(History::fault)
                .flatMap(Optional::stream)
                .toList();
    }
}
