package io.github.bigtableorm.benchmarks.scenario;

import static io.github.bigtableorm.benchmarks.backend.Backend.REPLAY;
import static java.util.Objects.requireNonNull;

import com.google.common.math.Quantiles;
import io.github.bigtableorm.benchmarks.measure.Result;
import io.github.bigtableorm.benchmarks.measure.Schedule;
import io.github.bigtableorm.benchmarks.measure.Spread;
import io.github.bigtableorm.benchmarks.measure.Target;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs {@link MappingBenchmark} under JMH, each side in a JVM of its own. */
final class MappingScenarios {

    private static final int ITERATIONS = 5;

    private MappingScenarios() {}

    static List<Scenario> all() {
        return Stream.of("read", "write")
                .map(way -> new Scenario(
                        "mapping/" + way, Map.of(REPLAY, 10), (rig, schedule) -> compare(way, rig, schedule)))
                .toList();
    }

    private static List<Result> compare(String way, Rig rig, Schedule schedule) {
        new MappingBenchmark().check();
        // Two sides, each with as many iterations to warm up as to measure, and a share for starting its JVM.
        TimeValue iteration = TimeValue.milliseconds(
                Math.max(20, schedule.remainingNanos() / 1_000_000 / (2 * (2 * ITERATIONS + 3))));
        RunResult baseline = run(way + "ByHand", iteration, rig.isQuick(), List.of());
        RunResult ours = run(way + "ByRepository", iteration, rig.isQuick(), schedule.recordingFlags());
        double[] baselineRates = rates(baseline);
        double[] ourRates = rates(ours);
        return List.of(new Result(
                "throughput, no server",
                "%,.0f rows/s".formatted(Quantiles.median().compute(baselineRates)),
                "%,.0f rows/s".formatted(Quantiles.median().compute(ourRates)),
                Spread.of(IntStream.range(0, ITERATIONS).mapToDouble(i -> ourRates[i] / baselineRates[i])),
                Result.Kind.ADVANTAGE,
                Target.atLeast(3),
                "",
                "%.1f / %.1f".formatted(kilobytes(baseline), kilobytes(ours))));
    }

    private static RunResult run(String method, TimeValue iteration, boolean quick, List<String> flags) {
        try {
            return new Runner(new OptionsBuilder()
                            .include(MappingBenchmark.class.getName() + "." + method)
                            .forks(quick ? 0 : 1)
                            .jvmArgsAppend(flags.toArray(String[]::new))
                            .warmupIterations(ITERATIONS)
                            .warmupTime(iteration)
                            .measurementIterations(ITERATIONS)
                            .measurementTime(iteration)
                            .addProfiler(GCProfiler.class)
                            .shouldFailOnError(true)
                            .verbosity(VerboseMode.SILENT)
                            .build())
                    .runSingle();
        } catch (RunnerException e) {
            throw new IllegalStateException(e);
        }
    }

    private static double[] rates(RunResult run) {
        return run.getAggregatedResult().getIterationResults().stream()
                .mapToDouble(iteration -> iteration.getPrimaryResult().getScore())
                .toArray();
    }

    private static double kilobytes(RunResult run) {
        return requireNonNull(run.getSecondaryResults().get("gc.alloc.rate.norm"))
                        .getScore()
                / 1000;
    }
}
