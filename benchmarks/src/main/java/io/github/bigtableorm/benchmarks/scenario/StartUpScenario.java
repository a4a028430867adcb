package io.github.bigtableorm.benchmarks.scenario;

import static io.github.bigtableorm.benchmarks.backend.Backend.REPLAY;

import com.google.cloud.bigtable.data.v2.models.RowMutation;
import com.google.cloud.bigtable.data.v2.models.TableId;
import com.google.common.base.Splitter;
import io.github.bigtableorm.benchmarks.backend.ChildJvm;
import io.github.bigtableorm.benchmarks.backend.Connection;
import io.github.bigtableorm.benchmarks.backend.Servers;
import io.github.bigtableorm.benchmarks.baseline.Dao;
import io.github.bigtableorm.benchmarks.measure.DataMismatchException;
import io.github.bigtableorm.benchmarks.measure.Result;
import io.github.bigtableorm.benchmarks.measure.Schedule;
import io.github.bigtableorm.benchmarks.measure.Spread;
import io.github.bigtableorm.benchmarks.measure.Target;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/**
 * Starts three Boot applications in turns: with only the client, with the client and 50 repositories of Spring Data
 * KeyValue, and with the same 50 of ours.
 */
final class StartUpScenario {

    private static final int ENTITIES = 50;
    private static final int MOST_ROUNDS = 9;
    private static final String NAME = "\"first\"";

    /** Each application prints its JVM's age when it is ready and again after one read, and then what it read. */
    private static final String APPLICATION = """
            package %s;

            import com.google.cloud.bigtable.data.v2.*;
            import com.google.cloud.bigtable.data.v2.models.*;

            @org.springframework.boot.autoconfigure.SpringBootApplication
            public class %s {

                public static void main(String[] args) {
                    var jvm = java.lang.management.ManagementFactory.getRuntimeMXBean();
                    try (var context = org.springframework.boot.SpringApplication.run(%2$s.class, args)) {
                        long ready = jvm.getUptime();
                        String name = %s;
                        System.out.println(ready + " " + jvm.getUptime() + " " + name);
                    }
                }

                %s
            }
            """;

    private static final String CLIENT_BEAN = """
            @org.springframework.context.annotation.Bean
            BigtableDataClient client(org.springframework.core.env.Environment settings) throws java.io.IOException {
                String[] address = settings.getRequiredProperty("bigtable.emulator.host").split(":");
                return BigtableDataClient.create(
                        BigtableDataSettings.newBuilderForEmulator(address[0], Integer.parseInt(address[1]))
                                .setProjectId(settings.getRequiredProperty("bigtable.project-id"))
                                .setInstanceId(settings.getRequiredProperty("bigtable.instance-id"))
                                .build());
            }
            """;

    private static final String ENTITY = """
            package mapped;

            @io.github.bigtableorm.key.RowKey("{tenant}#{id}")
            record Key$(String tenant, String id) {}

            @io.github.bigtableorm.mapping.Table(value = "table$", family = "d")
            record Entity$(@org.springframework.data.annotation.Id Key$ key, String name, String email, String city,
                    String note, java.time.Instant at, int quantity, long total, long placed, double weight, boolean paid) {}

            interface Repository$ extends io.github.bigtableorm.repository.BigtableRepository<Entity$, Key$> {
                java.util.List<Entity$> findByKeyTenant(String tenant);
            }
            """;

    private static final String KEY_VALUE_ENTITY = """
            package keyvalue;

            record Key$(String tenant, String id) {}

            @org.springframework.data.keyvalue.annotation.KeySpace("table$")
            record Entity$(@org.springframework.data.annotation.Id Key$ key, String name, String email, String city,
                    String note, java.time.Instant at, int quantity, long total, long placed, double weight, boolean paid) {}

            interface Repository$ extends org.springframework.data.keyvalue.repository.KeyValueRepository<Entity$, Key$> {
                java.util.List<Entity$> findByKeyTenant(String tenant);
            }
            """;

    private static final String KEY_VALUE_CONFIGURATION = """
            @org.springframework.context.annotation.Configuration(proxyBeanMethods = false)
            @org.springframework.data.map.repository.config.EnableMapRepositories
            static class Repositories {}
            """;

    private record Start(long readyMillis, long readMillis) {}

    private StartUpScenario() {}

    static Scenario scenario() {
        return new Scenario("start-up", Map.of(REPLAY, 40), StartUpScenario::run);
    }

    private static List<Result> run(Rig rig, Schedule schedule) throws IOException {
        Path classes = Sources.compile("start-up", sources());
        rig.connection().create("table0");
        rig.client().mutateRow(RowMutation.create(TableId.of("table0"), "t#1").setCell("d", "name", Dao.now(), NAME));
        List<Start> baseline = new ArrayList<>();
        List<Start> ours = new ArrayList<>();
        List<Start> keyValue = new ArrayList<>();
        long lastRound = 0;
        while (ours.size() < schedule.minRounds()
                || (ours.size() < MOST_ROUNDS && schedule.remainingNanos() > lastRound)) {
            long start = System.nanoTime();
            baseline.add(start(rig, List.of(), classes, "client.classpath", "plain.Plain"));
            keyValue.add(start(rig, List.of(), classes, "keyvalue.classpath", "keyvalue.KeyValue"));
            ours.add(start(rig, schedule.recordingFlags(), classes, "starter.classpath", "mapped.Mapped"));
            lastRound = System.nanoTime() - start;
        }
        return List.of(
                result("until ready, over the client", baseline, ours, Start::readyMillis, Target.atMost(750)),
                result("until ready, over KeyValue", keyValue, ours, Start::readyMillis, Target.atMost(0)),
                result("until the first row, over the client", baseline, ours, Start::readMillis, null));
    }

    private static Map<String, String> sources() {
        Map<String, String> sources = new HashMap<>();
        for (int i = 0; i < ENTITIES; i++) {
            sources.put("Entity" + i, ENTITY.replace("$", Integer.toString(i)));
            sources.put("KeyValue" + i, KEY_VALUE_ENTITY.replace("$", Integer.toString(i)));
        }
        String byHand =
                "context.getBean(BigtableDataClient.class).readRow(TableId.of(\"table0\"), \"t#1\").getCells().get(0).getValue().toStringUtf8()";
        String byRepository =
                "'\"' + context.getBean(Repository0.class).findById(new Key0(\"t\", \"1\")).orElseThrow().name() + '\"'";
        sources.put("Plain", APPLICATION.formatted("plain", "Plain", byHand, CLIENT_BEAN));
        String byKeyValue =
                "context.getBean(Repository0.class).findByKeyTenant(\"t\").isEmpty() ? " + byHand + " : null";
        sources.put(
                "KeyValue",
                APPLICATION.formatted("keyvalue", "KeyValue", byKeyValue, CLIENT_BEAN + KEY_VALUE_CONFIGURATION));
        sources.put("Mapped", APPLICATION.formatted("mapped", "Mapped", byRepository, ""));
        return sources;
    }

    private static Start start(Rig rig, List<String> flags, Path classes, String libraries, String main)
            throws IOException {
        Process application = ChildJvm.start(
                flags,
                classes + File.pathSeparator + Files.readString(Sources.built(libraries)),
                main,
                List.of(
                        "--bigtable.emulator.host=" + Servers.HOST + ":"
                                + rig.connection().port(),
                        "--bigtable.project-id=" + Connection.PROJECT,
                        "--bigtable.instance-id=" + Connection.INSTANCE,
                        "--spring.main.banner-mode=off",
                        "--logging.level.root=error"));
        List<String> output = ChildJvm.output(application);
        Assert.state(application.exitValue() == 0, () -> main + " failed:\n" + String.join("\n", output));
        List<String> words = Splitter.on(' ').splitToList(output.get(output.size() - 1));
        DataMismatchException.requireSame("Read by " + main, List.of(NAME), words.subList(2, words.size()));
        return new Start(Long.parseLong(words.get(0)), Long.parseLong(words.get(1)));
    }

    private static Result result(
            String measure,
            List<Start> baseline,
            List<Start> ours,
            ToDoubleFunction<Start> millis,
            @Nullable Target target) {
        return new Result(
                measure,
                "%,.0f ms"
                        .formatted(
                                Spread.of(baseline.stream().mapToDouble(millis)).median()),
                "%,.0f ms"
                        .formatted(Spread.of(ours.stream().mapToDouble(millis)).median()),
                Spread.of(IntStream.range(0, ours.size())
                        .mapToDouble(i -> millis.applyAsDouble(ours.get(i)) - millis.applyAsDouble(baseline.get(i)))),
                Result.Kind.EXTRA_MILLIS,
                target,
                "",
                "");
    }
}
