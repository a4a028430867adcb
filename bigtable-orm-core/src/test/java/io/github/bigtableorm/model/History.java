package io.github.bigtableorm.model;

import com.google.common.collect.Iterables;
import com.google.common.collect.Sets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** All that callers did to one entity. Linearizability is local, so each is checked by itself. */
final class History {

    private final String name;
    private final RowState initial;
    private final List<Event<Moment>> events = new ArrayList<>();

    /** The entity, and the writes that have found all they touch to be gone, and so may be applied again. */
    private record Moment(RowState row, Set<String> excused) {

        List<Moment> then(Function<RowState, List<RowState>> step) {
            return step.apply(row).stream()
                    .map(next -> new Moment(next, excused))
                    .toList();
        }
    }

    History(String name, RowState initial) {
        this.name = name;
        this.initial = initial;
    }

    synchronized void add(long start, long end, String text, Function<RowState, List<RowState>> step) {
        events.add(new Event<>(start, end, text, moment -> moment.then(step)));
    }

    /** A write, and the times that the server applied it again: each needs a moment since the last when it was gone. */
    synchronized void add(long start, long end, String text, Write write, Outcome outcome, int repeats) {
        add(start, end, text, state -> write.step(state, outcome));
        for (int time = 1; time <= repeats; time++) {
            String repeat = start + "." + time;
            events.add(new Event<>(
                    start,
                    end,
                    "  looks whether all that it touches is gone",
                    moment -> List.of(
                            write.isGone(moment.row)
                                    ? new Moment(moment.row, Sets.union(moment.excused, Set.of(repeat)))
                                    : moment),
                    Iterables.getLast(events)));
            events.add(new Event<>(
                    start,
                    end,
                    "  and if so is applied again",
                    moment -> moment.then(state -> write.perhaps(state, moment.excused.contains(repeat))),
                    Iterables.getLast(events)));
        }
    }

    /** The history in words, if no correct store could have given it. */
    synchronized Optional<String> fault() {
        return Linearizability.check(new Moment(initial, Set.of()), events).map(this::describe);
    }

    private String describe(Linearizability.DeadEnd<Moment> end) {
        return "No order explains the history of %s.\nThe longest (numbered) leaves %s, where those marked ! cannot follow.\n%s"
                .formatted(name, end.state().row, lines(end.order(), end.due()));
    }

    @Override
    public synchronized String toString() {
        return lines(List.of(), List.of());
    }

    private String lines(List<Event<Moment>> order, List<Event<Moment>> stuck) {
        StringBuilder text =
                new StringBuilder("                 at first ").append(initial).append('\n');
        events.stream().sorted(Comparator.comparingLong(Event::start)).forEach(event -> {
            int place = order.indexOf(event) + 1;
            String mark = place > 0 ? String.valueOf(place) : stuck.contains(event) ? "!" : "";
            text.append("%4s %4d..%-4d  %s\n".formatted(mark, event.start(), event.end(), event.text()));
        });
        return text.toString();
    }
}
