package io.github.bigtableorm.model;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What each operation does in a correct store, for any {@link Shape}. A change gives new values by name, in order, as
 * {@link RowState#with} takes them.
 */
final class Spec {

    /** A {@code level} that was loaded and is saved unchanged. */
    record Loaded(int level) {}

    /** A {@code log} that was loaded and is saved with one more element. */
    record Appended(int element, List<?> loaded) {}

    /** A value that the model cannot predict, and learns from the next read. */
    private record Unseen(@Nullable Object differsFrom) {}

    private static final int CLEARED_LEVEL = 0;

    private final Shape shape;
    private final IntPredicate sharedItsMillisecond;

    Spec(Shape shape, IntPredicate sharedItsMillisecond) {
        this.shape = shape;
        this.sharedItsMillisecond = sharedItsMillisecond;
    }

    static List<RowState> read(RowState state, @Nullable Map<String, Object> seen) {
        if (seen == null || !state.exists()) {
            return seen == null && !state.exists() ? List.of(state) : List.of();
        }
        RowState known = state;
        for (String name : List.of("version", "log")) {
            if (state.get(name) instanceof Unseen unseen) {
                if (seen.get(name) == null || seen.get(name).equals(unseen.differsFrom())) {
                    return List.of();
                }
                known = known.with(name, seen.get(name));
            }
        }
        return known.values().equals(seen) ? List.of(known) : List.of();
    }

    Write save(Map<String, Object> change, @Nullable Object version) {
        return shape.has("version") ? conditional(hasVersion(version), change) : createIfAbsent(change);
    }

    Write insert(Map<String, Object> change) {
        return conditional(state -> !state.exists(), change);
    }

    Write update(Map<String, Object> change, Predicate<RowState> condition) {
        return conditional(state -> state.exists() && condition.test(state), change);
    }

    Write createIfAbsent(Map<String, Object> change) {
        Set<String> touched = new HashSet<>(change.keySet());
        touched.add("version");
        return new Write(state -> true, state -> apply(nextVersion(state), change, false), touched);
    }

    /** The change holds the lock version and the counters too. */
    Write importRecord(Map<String, Object> change) {
        return new Write(state -> true, state -> apply(state, change, false), change.keySet());
    }

    static Write increment(String counter, long amount, @Nullable Long result) {
        return new Write(
                state -> result == null || state.counter(counter) + amount == result,
                state -> List.of(state.with(counter, state.counter(counter) + amount)));
    }

    static Write delete(Predicate<RowState> condition) {
        return new Write(condition, state -> List.of(RowState.ABSENT));
    }

    /** Deletes the row if it matches, where the caller is not told whether it did. */
    static Write sweep(Predicate<RowState> matches) {
        return new Write(state -> true, state -> List.of(matches.test(state) ? RowState.ABSENT : state));
    }

    static Predicate<RowState> hasVersion(@Nullable Object version) {
        return state -> Objects.equals(state.get("version"), version);
    }

    private Write conditional(Predicate<RowState> condition, Map<String, Object> change) {
        return new Write(condition, state -> apply(nextVersion(state), change, true));
    }

    private RowState nextVersion(RowState state) {
        if (!shape.has("version")) {
            return state;
        }
        if (shape.typeOf("version") == UUID.class) {
            return state.with("version", new Unseen(state.get("version") instanceof UUID known ? known : null));
        }
        return state.with("version", state.counter("version") + 1);
    }

    private List<RowState> apply(RowState state, Map<String, Object> change, boolean conditional) {
        RowState next = state;
        for (Map.Entry<String, Object> entry : change.entrySet()) {
            if (entry.getValue() instanceof Appended appended) {
                next = next.with("log", append(next.get("log"), appended));
            } else if (!entry.getKey().equals("level")) {
                next = next.with(entry.getKey(), entry.getValue());
            }
        }
        if (!change.containsKey("level")) {
            return List.of(next);
        }
        return change.get("level") instanceof Loaded loaded
                ? putBack(next, loaded.level())
                : newLevel(next, (Integer) change.get("level"), conditional);
    }

    private static Object append(@Nullable Object stored, Appended appended) {
        if (stored != null && !stored.equals(appended.loaded())) {
            // Numeric versions restart, so a copy from before a delete got in. Two histories merge by their stamps.
            return new Unseen(stored);
        }
        return Stream.<Object>concat(Stream.of(appended.element()), appended.loaded().stream())
                .toList();
    }

    private static List<RowState> newLevel(RowState state, @Nullable Integer level, boolean conditional) {
        RowState hidden = state.withLevelInHistory(level == null ? CLEARED_LEVEL : level);
        RowState current = hidden.with("level", level);
        boolean laterThanAll = state.levels().stream().allMatch(stored -> stored == OldRows.LEVEL);
        return conditional || laterThanAll ? List.of(current) : List.of(current, hidden);
    }

    /** A loaded version changes nothing, unless it has gone since: with its row, or under another of its millisecond. */
    private List<RowState> putBack(RowState state, int level) {
        List<RowState> states = new ArrayList<>(List.of(state));
        if (!state.levels().contains(level) || sharedItsMillisecond.test(level)) {
            states.addAll(newLevel(state, level, false));
        }
        return states;
    }
}
