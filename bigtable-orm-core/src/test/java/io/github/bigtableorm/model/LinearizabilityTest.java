package io.github.bigtableorm.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The checker, on a register that starts at 0. */
class LinearizabilityTest {

    @Test
    void aReadAfterAWriteMustSeeIt() {
        assertThat(holds(List.of(write(1, 2, 7), read(3, 4, 7)))).isTrue();
        assertThat(holds(List.of(write(1, 2, 7), read(3, 4, 0)))).isFalse();
        assertThat(holds(List.of(read(1, 2, 7), write(3, 4, 7)))).isFalse();
    }

    @Test
    void overlappingWritesTakeEitherOrderButOnlyOne() {
        assertThat(holds(List.of(write(1, 4, 7), write(2, 3, 8), read(5, 6, 7))))
                .isTrue();
        assertThat(holds(List.of(write(1, 4, 7), write(2, 3, 8), read(5, 6, 8))))
                .isTrue();
        assertThat(holds(List.of(write(1, 4, 7), write(2, 3, 8), read(5, 6, 8), read(7, 8, 7))))
                .isFalse();
    }

    @Test
    void aSlowWriteTakesEffectOnce() {
        assertThat(holds(List.of(write(1, 8, 7), read(2, 3, 7), write(4, 5, 8), read(9, 10, 7))))
                .isFalse();
    }

    @Test
    void anOpenOutcomeIsSettledBeforeItsCallEnds() {
        Event<Integer> unknown = new Event<>(1, 2, "maybe write 7", state -> List.of(state, 7));

        assertThat(holds(List.of(unknown, read(3, 4, 0)))).isTrue();
        assertThat(holds(List.of(unknown, read(3, 4, 7)))).isTrue();
        assertThat(holds(List.of(unknown, read(3, 4, 0), read(5, 6, 7)))).isFalse();
    }

    @Test
    void anEventWaitsForTheOneThatItFollows() {
        Event<Integer> first = write(1, 2, 7);
        Event<Integer> second = new Event<>(1, 2, "write 8", state -> List.of(8), first);

        assertThat(holds(List.of(second, first, read(3, 4, 8)))).isTrue();
        assertThat(holds(List.of(second, first, read(3, 4, 7)))).isFalse();
    }

    @Test
    void saysHowFarItGot() {
        Event<Integer> write = write(1, 2, 7);
        Event<Integer> stale = read(3, 4, 0);

        assertThat(Linearizability.check(0, List.of(stale, write)))
                .contains(new Linearizability.DeadEnd<>(List.of(write), 7, List.of(stale)));
    }

    @Test
    @Timeout(value = 30, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void doesNotTryEveryOrderOfEventsThatCommute() {
        List<Event<Integer>> history = new ArrayList<>(List.of(read(3, 4, 15)));
        for (int i = 0; i < 14; i++) {
            history.add(new Event<>(1, 2, "add 1", state -> List.of(state + 1)));
        }

        assertThat(holds(history)).isFalse();
    }

    private static boolean holds(List<Event<Integer>> history) {
        return Linearizability.check(0, history).isEmpty();
    }

    private static Event<Integer> write(long start, long end, int value) {
        return new Event<>(start, end, "write " + value, state -> List.of(value));
    }

    private static Event<Integer> read(long start, long end, int value) {
        return new Event<>(start, end, "read " + value, state -> state == value ? List.of(state) : List.of());
    }
}
