package io.github.bigtableorm.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * What a write means.
 *
 * @param effect the states that it may leave, from one that meets the condition
 * @param repeatableOver the properties that must all have been gone for it to be applied a second time; none if it never may
 */
record Write(Predicate<RowState> condition, Function<RowState, List<RowState>> effect, Set<String> repeatableOver) {

    Write(Predicate<RowState> condition, Function<RowState, List<RowState>> effect) {
        this(condition, effect, Set.of());
    }

    List<RowState> step(RowState state, Outcome outcome) {
        return switch (outcome) {
            case DONE -> condition.test(state) ? effect.apply(state) : List.of();
            case REFUSED -> condition.test(state) ? List.of() : List.of(state);
            case UNKNOWN -> perhaps(state, condition.test(state));
            case FAILED -> List.of(state);
        };
    }

    boolean isGone(RowState state) {
        return repeatableOver.stream().noneMatch(state::holds);
    }

    /** A repeat that changes nothing cannot be seen, so leaving the state as it is always counts. */
    List<RowState> perhaps(RowState state, boolean possible) {
        List<RowState> states = new ArrayList<>(List.of(state));
        if (possible) {
            states.addAll(effect.apply(state));
        }
        return states;
    }
}
