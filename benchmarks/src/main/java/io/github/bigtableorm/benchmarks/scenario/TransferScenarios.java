package io.github.bigtableorm.benchmarks.scenario;

import static io.github.bigtableorm.benchmarks.backend.Backend.REPLAY;

import com.google.common.math.Quantiles;
import io.github.bigtableorm.benchmarks.backend.ChildJvm;
import io.github.bigtableorm.benchmarks.measure.Result;
import io.github.bigtableorm.benchmarks.measure.Schedule;
import io.github.bigtableorm.benchmarks.measure.Spread;
import io.github.bigtableorm.benchmarks.measure.Target;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.springframework.util.Assert;

/** Streams, exports and imports: that a million rows fit a small heap in linear time. */
final class TransferScenarios {

    private static final int ROWS = 1_000_000;

    /** What a JVM exits with under ExitOnOutOfMemoryError. */
    private static final int OUT_OF_MEMORY = 3;

    private TransferScenarios() {}

    static List<Scenario> all() {
        return List.of(new Scenario(
                "transfer/128MB-heap", Map.of(REPLAY, 45), Scenario.withFiles(TransferScenarios::smallHeap)));
    }

    private static List<Result> smallHeap(Rig rig, Schedule schedule, Path directory) throws IOException {
        int rows = rig.scaled(ROWS);
        rig.load(Fixture.ORDERS, rows);
        List<String> flags = new ArrayList<>(List.of("-Xmx128m", "-XX:+ExitOnOutOfMemoryError"));
        flags.addAll(schedule.recordingFlags());
        Process child = ChildJvm.start(
                flags,
                SmallHeapMain.class,
                Integer.toString(rig.connection().port()),
                Integer.toString(rows),
                Boolean.toString(rig.isObserved()),
                directory.toString());
        List<String> output = ChildJvm.output(child);
        Assert.state(
                child.exitValue() == 0 || child.exitValue() == OUT_OF_MEMORY,
                "The child JVM failed; its own error is above");
        return SmallHeapMain.JOBS.stream().map(job -> growth(job, rows, output)).toList();
    }

    private static Result growth(String job, int rows, List<String> output) {
        double[] small = seconds(job, rows / 10, output);
        double[] large = seconds(job, rows, output);
        Target target = Target.atMost(11);
        if (large.length == 0) {
            return new Result(
                    job,
                    "",
                    "not finished: out of memory",
                    new Spread(Double.NaN, Double.NaN, Double.NaN, 0),
                    Result.Kind.GROWTH,
                    target,
                    "",
                    "");
        }
        return new Result(
                job + ", time for ten times the rows",
                "%.2f s (%,d rows)".formatted(Quantiles.median().compute(small), rows / 10),
                "%.2f s (%,d rows)".formatted(large[0], rows),
                Spread.of(Arrays.stream(small).map(each -> large[0] / each)),
                Result.Kind.GROWTH,
                target,
                "",
                "");
    }

    private static double[] seconds(String job, int rows, List<String> output) {
        String prefix = job + " " + rows + " ";
        return output.stream()
                .filter(line -> line.startsWith(prefix))
                .mapToDouble(line -> Double.parseDouble(line.substring(prefix.length())))
                .toArray();
    }
}
