package io.github.bigtableorm.benchmarks.scenario;

import io.github.bigtableorm.benchmarks.backend.Backend;
import io.github.bigtableorm.benchmarks.measure.Result;
import io.github.bigtableorm.benchmarks.measure.Schedule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.springframework.util.FileSystemUtils;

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

    @FunctionalInterface
    interface BodyWithFiles {
        List<Result> run(Rig rig, Schedule schedule, Path directory) throws IOException;
    }

    /** Those whose length is fixed come early, so that the rest can share the time that is really left. */
    public static List<Scenario> all() {
        return Stream.of(
                        List.of(StartUpScenario.scenario()),
                        MappingScenarios.all(),
                        TransferScenarios.all(),
                        RangeScenarios.all(),
                        BulkScenarios.all(),
                        ScatteredScenarios.all(),
                        WholeTableScenarios.all(),
                        PointScenarios.all(),
                        QueryScenarios.all(),
                        ShapeScenarios.all(),
                        VersionScenarios.all())
                .flatMap(List::stream)
                .toList();
    }

    /** Gives the body a directory, which is deleted afterwards. */
    static Body withFiles(BodyWithFiles body) {
        return (rig, schedule) -> {
            Path directory = Files.createTempDirectory(Sources.built(""), "files");
            try {
                return body.run(rig, schedule, directory);
            } finally {
                FileSystemUtils.deleteRecursively(directory);
            }
        };
    }

    public List<Backend> backends() {
        return weights.keySet().stream().sorted().toList();
    }

    public int weight(Backend backend) {
        return weights.getOrDefault(backend, 0);
    }
}
