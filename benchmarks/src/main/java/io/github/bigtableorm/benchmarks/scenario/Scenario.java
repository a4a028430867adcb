package io.github.bigtableorm.benchmarks.scenario;

import io.github.bigtableorm.benchmarks.backend.Backend;
import io.github.bigtableorm.benchmarks.measure.Result;
import io.github.bigtableorm.benchmarks.measure.Schedule;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A named workload.
 *
 * @param weights for each backend that it runs on, about how many seconds it should get in a full run
 */
public record Scenario(String name, Map<Backend, Integer> weights, Body body) {

    @FunctionalInterface
    public interface Body {
        List<Result> run(Rig rig, Schedule schedule) throws IOException;
    }

    /** Those whose length is fixed come early, so that the rest can share the time that is really left. */
    public static List<Scenario> all() {
        return Stream.of(
                        List.of(StartUpScenario.scenario()),
                        MappingScenarios.all(),
                        BulkScenarios.all(),
                        TransferScenarios.all(),
                        QueryScenarios.all(),
                        PointScenarios.all(),
                        ShapeScenarios.all(),
                        VersionScenarios.all())
                .flatMap(List::stream)
                .toList();
    }

    /** A weight of 0 leaves a backend out. */
    static Scenario of(String name, int replay, int emulator, int delayed, Body body) {
        return new Scenario(
                name, Map.of(Backend.REPLAY, replay, Backend.EMULATOR, emulator, Backend.DELAYED, delayed), body);
    }

    public List<Backend> backends() {
        return Stream.of(Backend.REPLAY, Backend.EMULATOR, Backend.DELAYED)
                .filter(backend -> weight(backend) > 0)
                .toList();
    }

    public int weight(Backend backend) {
        return weights.getOrDefault(backend, 0);
    }
}
