package io.github.bigtableorm.model;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Something that took effect at one moment between two ticks of a shared counter.
 *
 * @param step the states that may follow a state: none if the event cannot happen there, several if its effect is open
 * @param after an event that must take effect first, though the two overlap
 * @param <S> the state, which has value equality
 */
record Event<S>(
        long start,
        long end,
        String text,
        Function<S, List<S>> step,
        @Nullable Event<S> after) {

    Event(long start, long end, String text, Function<S, List<S>> step) {
        this(start, end, text, step, null);
    }
}
