package io.github.bigtableorm.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.github.bigtableorm.testbed.StrictProxy;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutionException;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Every history of a row must be one that a correct store could give.
 *
 * <p>{@code -Dwrites.operations=1000000} and {@code -Dwrites.minutes=10} run longer, until the first is reached, and
 * {@code -Dwrites.scenario=regex} selects. {@code -Dseed} fixes the calls and the clocks, but not how threads interleave.
 */
class WriteModelTest {

    private static final long SEED = Long.getLong("seed", 1);
    private static final Long OPERATIONS = Long.getLong("writes.operations");
    private static final String MINUTES = System.getProperty("writes.minutes");
    private static final boolean QUICK = OPERATIONS == null && MINUTES == null;
    private static final double QUICK_MINUTES = 0.2;
    private static final int FEWEST_ROUNDS = 6;
    // The emulator slows down as a table grows.
    private static final int ROUNDS_PER_TABLE = 50;

    private static final Totals CONTENDED = new Totals();

    @TestFactory
    Stream<DynamicTest> oneCallerWithNoFaults() {
        return scenarios().stream()
                .map(scenario -> dynamicTest(scenario.name(), () -> {
                    Totals totals = new Totals();
                    play(scenario, Load.SERIAL, totals, QUICK ? 0 : 1000, Double.POSITIVE_INFINITY, 1);
                    assertThat(totals.of(Outcome.DONE) + totals.of(Outcome.REFUSED))
                            .isPositive()
                            .isEqualTo(totals.operations());
                }));
    }

    @TestFactory
    Stream<DynamicTest> racingHostsWithFaults() {
        List<Scenario> scenarios = scenarios();
        double minutes =
                MINUTES != null ? Double.parseDouble(MINUTES) : QUICK ? QUICK_MINUTES : Double.POSITIVE_INFINITY;
        long start = System.nanoTime();
        return IntStream.range(0, scenarios.size())
                .mapToObj(index -> dynamicTest(scenarios.get(index).name(), () -> {
                    // What a scenario leaves of its share goes to those after it.
                    int left = scenarios.size() - index;
                    long operations =
                            OPERATIONS == null ? Long.MAX_VALUE : (OPERATIONS - CONTENDED.operations()) / left;
                    Totals totals = new Totals();
                    try {
                        play(
                                scenarios.get(index),
                                Load.CONTENDED,
                                totals,
                                operations,
                                (minutes - minutesSince(start)) / left,
                                FEWEST_ROUNDS);
                    } finally {
                        System.out.println(scenarios.get(index).name() + ": " + totals);
                        CONTENDED.add(totals);
                    }
                    assertThat(totals.faults()).as("faults in %s", totals).isPositive();
                    assertThat(totals.of(Outcome.UNKNOWN) + totals.of(Outcome.FAILED))
                            .as("operations with no definite outcome in %s", totals)
                            .isLessThan(totals.operations() / 5);
                }));
    }

    @AfterAll
    static void printTotals() {
        System.out.println("Seed " + SEED + ", in all: " + CONTENDED);
    }

    private static List<Scenario> scenarios() {
        String pattern = System.getProperty("writes.scenario", ".*");
        List<Scenario> chosen = Scenario.all().stream()
                .filter(scenario -> scenario.name().matches(pattern))
                .toList();
        assertThat(chosen).as("scenarios that match %s", pattern).isNotEmpty();
        return chosen;
    }

    private static void play(
            Scenario scenario, Load load, Totals totals, long operations, double minutes, int fewestRounds)
            throws InterruptedException {
        Random random = new Random(SEED * 31 + scenario.name().hashCode());
        long start = System.nanoTime();
        IntPredicate goesOn =
                round -> round < fewestRounds || (totals.operations() < operations && minutesSince(start) < minutes);
        try (StrictProxy proxy = StrictProxy.start(random.nextLong()).atomicRows()) {
            proxy.recording(false);
            int number = 0;
            while (goesOn.test(number)) {
                try (Site site = new Site(scenario, load.hosts())) {
                    do {
                        Round round = new Round(number, scenario, load, site, proxy, random, totals);
                        check(
                                round,
                                "Seed %d, scenario %s, %s, round %d, %s"
                                        .formatted(SEED, scenario.name(), load, number, round));
                        number++;
                    } while (number % ROUNDS_PER_TABLE != 0 && goesOn.test(number));
                }
            }
        }
    }

    private static void check(Round round, String where) throws InterruptedException {
        List<String> faults;
        try {
            faults = round.play();
        } catch (ExecutionException e) {
            throw new AssertionError(where + "\n" + e.getCause(), e.getCause());
        } catch (RuntimeException e) {
            throw new AssertionError(where + "\n" + e, e);
        }
        if (!faults.isEmpty()) {
            throw new AssertionError(where + "\n" + String.join("\n", faults));
        }
    }

    private static double minutesSince(long nanos) {
        return (System.nanoTime() - nanos) / 60e9;
    }
}
