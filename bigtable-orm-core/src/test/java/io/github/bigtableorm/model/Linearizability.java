package io.github.bigtableorm.model;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Searches for an order of events that agrees with real time and in which each is possible. It is Wing and Gong's
 * search, with Lowe's memory of the positions that have been tried.
 *
 * @param <S> the state
 */
final class Linearizability<S> {

    /** The longest order that works, the state that it leaves, and the events that are due there and impossible. */
    record DeadEnd<S>(List<Event<S>> order, S state, List<Event<S>> due) {}

    private record Position<S>(BitSet done, S state) {}

    private final List<Event<S>> events;
    private final Set<Position<S>> tried = new HashSet<>();
    private final List<Event<S>> order = new ArrayList<>();
    private DeadEnd<S> furthest;

    private Linearizability(List<Event<S>> history) {
        events = history.stream().sorted(Comparator.comparingLong(Event::start)).toList();
    }

    /** Empty if the history is linearizable. */
    static <S> Optional<DeadEnd<S>> check(S initial, List<Event<S>> history) {
        Linearizability<S> search = new Linearizability<>(history);
        return search.completes(new BitSet(), initial) ? Optional.empty() : Optional.of(search.furthest);
    }

    private boolean completes(BitSet done, S state) {
        if (order.size() == events.size()) {
            return true;
        }
        if (!tried.add(new Position<>(done, state))) {
            return false;
        }
        List<Integer> due = due(done);
        if (furthest == null || order.size() > furthest.order().size()) {
            furthest = new DeadEnd<>(
                    List.copyOf(order), state, due.stream().map(events::get).toList());
        }
        for (int index : due) {
            BitSet more = (BitSet) done.clone();
            more.set(index);
            order.add(events.get(index));
            for (S next : events.get(index).step().apply(state)) {
                if (completes(more, next)) {
                    return true;
                }
            }
            order.remove(order.size() - 1);
        }
        return false;
    }

    /** The events that may come next: those that began before any of the remaining ones ended. */
    private List<Integer> due(BitSet done) {
        List<Integer> due = new ArrayList<>();
        long firstEnd = Long.MAX_VALUE;
        for (int index = done.nextClearBit(0); index < events.size(); index = done.nextClearBit(index + 1)) {
            Event<S> event = events.get(index);
            if (event.start() > firstEnd) {
                break;
            }
            firstEnd = Math.min(firstEnd, event.end());
            if (event.after() == null || order.contains(event.after())) {
                due.add(index);
            }
        }
        return due;
    }
}
