package io.github.bigtableorm.benchmarks.measure;

import static java.util.Objects.requireNonNull;

import com.google.common.math.Quantiles;
import java.io.IOException;
import java.nio.file.Path;
import java.text.ParseException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jdk.jfr.Configuration;
import jdk.jfr.Recording;
import org.jspecify.annotations.Nullable;

/** Our side of a workload against one or more baselines, of which the fastest counts. */
public final class Comparison {

    private static final int PLANNED_ROUNDS = 7;
    private static final double WARM_UP_SHARE = 0.35;
    private static final long SHORTEST_ROUND_NANOS = 40_000_000;

    /**
     * Where a workload writes.
     *
     * @param reset readies it for a round, and is told whether that is the checked one, the only one that is read
     */
    public record Destination(Consumer<Boolean> reset, Supplier<List<?>> contents) {}

    private final Side ours;
    private final List<Side> baselines;
    private Load load = Load.callers(1);
    private int checkedCalls = 1;
    private IntPredicate timed = number -> true;
    private boolean repeats = true;
    private Result.Kind kind = Result.Kind.ADVANTAGE;
    private @Nullable Destination destination;
    private LongSupplier receivedBytes = () -> 0;

    public Comparison(Side ours, Side... baselines) {
        this.ours = ours;
        this.baselines = List.of(baselines);
    }

    public Comparison(Action ours, Action baseline) {
        this(Side.of("repository", ours), Side.of("", baseline));
    }

    /** By default there is one caller, and one call is checked. */
    public Comparison under(Load load, int checkedCalls) {
        this.load = load;
        this.checkedCalls = checkedCalls;
        return this;
    }

    public Comparison under(Load load) {
        return under(load, load.enoughToCheck());
    }

    /** The other calls are made all the same, but their latencies are left out. */
    public Comparison timingOnly(IntPredicate callNumbers) {
        this.timed = callNumbers;
        return this;
    }

    /** For a call that leaves a second one nothing to do. */
    public Comparison oncePerRound() {
        this.repeats = false;
        return this;
    }

    public Comparison writingTo(Destination destination) {
        this.destination = destination;
        return this;
    }

    /** Says that the baseline is the library too. */
    public Comparison againstItself() {
        this.kind = Result.Kind.OWN_RATIO;
        return this;
    }

    public Comparison counting(LongSupplier receivedBytes) {
        this.receivedBytes = receivedBytes;
        return this;
    }

    /** Gives a result for each goal, or throws {@link DataMismatchException}. */
    public List<Result> run(Schedule schedule, Metric.Goal... goals) throws IOException {
        long warmUntil = System.nanoTime() + (long) (schedule.remainingNanos() * WARM_UP_SHARE);
        List<Side> sides = new ArrayList<>(baselines);
        sides.add(ours);
        check(sides);
        System.gc();
        while (warmUntil - System.nanoTime() > 0) {
            sides.forEach(side -> time(side, 3 * SHORTEST_ROUND_NANOS));
        }
        long roundNanos = Math.max(SHORTEST_ROUND_NANOS, schedule.remainingNanos() / PLANNED_ROUNDS / sides.size());
        Map<Side, List<Sample>> samples = new HashMap<>();
        long lastPass = 0;
        for (int round = 0; round < schedule.minRounds() || schedule.remainingNanos() > lastPass / 2; round++) {
            long start = System.nanoTime();
            sides.forEach(side ->
                    samples.computeIfAbsent(side, absent -> new ArrayList<>()).add(time(side, roundNanos)));
            // Whoever goes second inherits the other's garbage, here and on the server.
            Collections.reverse(sides);
            lastPass = System.nanoTime() - start;
        }
        if (schedule.recording() != null) {
            record(schedule.recording(), PLANNED_ROUNDS * roundNanos);
        }
        Function<Side, List<Sample>> rounds = side -> requireNonNull(samples.get(side));
        Side fastest = Collections.max(
                baselines, Comparator.comparingDouble(side -> median(Metric.THROUGHPUT, rounds.apply(side))));
        return Arrays.stream(goals)
                .map(goal -> result(goal, fastest.name(), rounds.apply(fastest), rounds.apply(ours)))
                .toList();
    }

    private void check(List<Side> sides) {
        List<Object> returned = rowsReturnedBy(sides.get(0));
        List<?> stored = destination == null ? List.of() : destination.contents.get();
        for (Side side : sides.subList(1, sides.size())) {
            DataMismatchException.requireSame("Returned by " + side.name(), returned, rowsReturnedBy(side));
            if (destination != null) {
                DataMismatchException.requireSame("Stored by " + side.name(), stored, destination.contents.get());
            }
        }
    }

    private List<Object> rowsReturnedBy(Side side) {
        List<List<Object>> calls = Stream.<List<Object>>generate(ArrayList::new)
                .limit(checkedCalls)
                .toList();
        new Calls(begin(side, true), number -> calls.get(number)::add, timed)
                .run(load, number -> number < checkedCalls);
        return calls.stream().flatMap(List::stream).toList();
    }

    private Action begin(Side side, boolean checked) {
        if (destination != null) {
            destination.reset.accept(checked);
        }
        return side.round().get();
    }

    private Sample time(Side side, long nanos) {
        Action action = begin(side, false);
        RowCounter rows = new RowCounter();
        long received = receivedBytes.getAsLong();
        Usage before = Usage.soFar();
        long start = System.nanoTime();
        long[] latencies = new Calls(action, number -> rows, timed)
                .run(load, number -> number == 0 || (repeats && System.nanoTime() - start < nanos));
        long elapsed = System.nanoTime() - start;
        Usage used = Usage.soFar().since(before);
        return new Sample(
                elapsed,
                latencies.length,
                rows.count.sum(),
                Quantiles.median().compute(latencies),
                Quantiles.percentiles().index(99).compute(latencies),
                used,
                receivedBytes.getAsLong() - received);
    }

    private void record(Path file, long nanos) throws IOException {
        try (Recording recording = new Recording(Configuration.getConfiguration("profile"))) {
            recording.enable("jdk.ExecutionSample").withPeriod(Duration.ofMillis(2));
            recording.start();
            time(ours, nanos);
            recording.dump(file);
        } catch (ParseException e) {
            throw new IOException(e);
        }
    }

    private Result result(Metric.Goal goal, String baselineName, List<Sample> baseline, List<Sample> ours) {
        Metric metric = goal.metric();
        return new Result(
                metric.label,
                metric.format.formatted(median(metric, baseline))
                        + (baselineName.isEmpty() ? "" : " (" + baselineName + ")"),
                metric.format.formatted(median(metric, ours)),
                Spread.of(IntStream.range(0, ours.size())
                        .mapToDouble(i -> metric.advantage(baseline.get(i), ours.get(i)))),
                kind,
                goal.target(),
                thousandsPerRow(baseline, Usage::cpuNanos) + " / " + thousandsPerRow(ours, Usage::cpuNanos),
                thousandsPerRow(baseline, Usage::allocatedBytes) + " / "
                        + thousandsPerRow(ours, Usage::allocatedBytes));
    }

    private static double median(Metric metric, List<Sample> samples) {
        return Spread.of(samples.stream().mapToDouble(metric::of)).median();
    }

    /** Over all rounds together, as the system counts CPU time in steps too coarse for one. */
    private static String thousandsPerRow(List<Sample> samples, ToLongFunction<Usage> used) {
        double total = samples.stream().map(Sample::usage).mapToLong(used).sum();
        return "%,.1f"
                .formatted(
                        total / 1000 / samples.stream().mapToLong(Sample::rows).sum());
    }

    private static final class RowCounter implements Consumer<Object> {

        final LongAdder count = new LongAdder();

        /** Keeps the compiler from finding that a row is unused, and not building it. */
        @SuppressWarnings("unused")
        @Nullable
        Object last;

        @Override
        public void accept(Object row) {
            last = row;
            count.increment();
        }
    }
}
