package io.github.bigtableorm.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.bigtableorm.benchmarks.backend.Backend;
import io.github.bigtableorm.benchmarks.measure.Result;
import io.github.bigtableorm.benchmarks.measure.Spread;
import io.github.bigtableorm.benchmarks.scenario.Scenario;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunnerTest {

    @Test
    void aScenarioThatFailsOrHangsCostsNoOtherItsResults(@TempDir Path out) throws Exception {
        Scenario.Body works = (rig, schedule) ->
                List.of(new Result("p50", "", "", new Spread(1, 1, 1, 1), Result.Kind.ADVANTAGE, null, "", ""));
        Scenario.Body fails = (rig, schedule) -> {
            throw new StackOverflowError("as planned");
        };
        Scenario.Body hangs = (rig, schedule) -> {
            while (!Thread.interrupted()) {
                LockSupport.park();
            }
            return List.of();
        };
        try (Runner runner = new Runner(Options.parse("--quick", "--out=" + out), Duration.ofSeconds(3))) {
            assertThat(runner.run(List.of(
                                    run("before", works),
                                    run("fails", fails),
                                    run("hangs", hangs),
                                    run("after", works)))
                            .hasFailures())
                    .isTrue();
        }
        assertThat(out.resolve("results.md"))
                .content()
                .contains("| before |", "| after |", "as planned", "**hangs failed on replay:**");
    }

    private static Runner.Run run(String name, Scenario.Body body) {
        return new Runner.Run(new Scenario(name, Map.of(Backend.REPLAY, 1), body), Backend.REPLAY);
    }
}
