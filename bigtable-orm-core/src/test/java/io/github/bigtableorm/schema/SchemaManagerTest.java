package io.github.bigtableorm.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.bigtable.admin.v2.ColumnFamily;
import com.google.bigtable.admin.v2.CreateTableRequest;
import com.google.bigtable.admin.v2.GcRule;
import com.google.bigtable.admin.v2.InstanceName;
import com.google.bigtable.admin.v2.TableName;
import com.google.cloud.bigtable.admin.v2.BigtableTableAdminClientV2;
import com.google.cloud.bigtable.emulator.core.EmulatorController;
import com.google.protobuf.util.Durations;
import io.github.bigtableorm.key.RowKey;
import io.github.bigtableorm.mapping.BigtableMappingContext;
import io.github.bigtableorm.mapping.Column;
import io.github.bigtableorm.mapping.Counter;
import io.github.bigtableorm.mapping.EntityLayout;
import io.github.bigtableorm.mapping.Family;
import io.github.bigtableorm.mapping.Table;
import io.github.bigtableorm.mapping.Versioned;
import io.github.bigtableorm.schema.SchemaReport.Finding;
import io.github.bigtableorm.schema.SchemaReport.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.data.annotation.Id;

/** On an emulator of its own: adding a family switches on garbage collection for all of an emulator's tables. */
class SchemaManagerTest {

    @Table(value = "fleet", family = "d")
    @Family(name = "s", maxVersions = 3, maxAge = "30d")
    record Device(
            @Id @RowKey("device#{id}") String id,
            String owner,
            @Column(family = "h") Versioned<String> firmware,
            @Column(family = "s") Versioned<String> status) {}

    @Table(value = "fleet", family = "h")
    record Site(@Id @RowKey("site#{id}") String id, String name) {}

    @Table(value = "totals", family = "t")
    record Total(
            @Id String id,
            @Column(family = "n") @Counter(aggregate = true) long count) {}

    private static final GcRule ALL = GcRule.getDefaultInstance();
    private static final AtomicInteger INSTANCES = new AtomicInteger();
    private static EmulatorController emulator;
    private static BigtableTableAdminClientV2 admin;

    private final String instance = "i" + INSTANCES.incrementAndGet();
    private final SchemaManager schema = new SchemaManager(admin, "p", instance);

    @BeforeAll
    static void start() throws Exception {
        emulator = EmulatorController.createBundled();
        emulator.start();
        admin = AdminClients.at(emulator.getPort());
    }

    @AfterAll
    static void stop() {
        admin.close();
        emulator.stop();
    }

    @Test
    void validationReportsAllThatIsMissingAndCreatesNothing() {
        existing("fleet", Map.of("d", versions(1)));
        String cbt = "cbt -project p -instance " + instance + " ";

        assertThatThrownBy(() -> schema.validate(layouts(Device.class, Total.class)))
                .isInstanceOfSatisfying(
                        SchemaMismatchException.class,
                        failure -> assertThat(failure.getReport().findings())
                                .extracting(Finding::remedy)
                                .containsExactly(
                                        cbt + "createfamily fleet \"h:never\"",
                                        cbt + "createfamily fleet \"s:maxversions=3 or maxage=2592000s\"",
                                        cbt + "createtable totals",
                                        cbt + "createfamily totals \"n:never:intsum\"",
                                        cbt + "createfamily totals \"t:maxversions=1\""));
        assertThat(families("fleet")).containsOnlyKeys("d");
    }

    @Test
    void createdFamiliesHaveTheirRetentionAndType() {
        schema.create(layouts(Device.class, Total.class));

        assertThat(families("fleet").get("d").getGcRule()).isEqualTo(versions(1));
        assertThat(families("fleet").get("h").getGcRule()).isEqualTo(ALL);
        assertThat(families("fleet").get("s").getGcRule().getUnion().getRulesList())
                .containsExactly(versions(3), days(30));
        assertThat(families("totals").get("n").getValueType().getAggregateType().hasSum())
                .isTrue();
        assertThat(schema.inspect(layouts(Device.class, Total.class)).findings())
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aSharedFamilyKeepsHistoryIfAnyEntityNeedsIt(boolean reversed) {
        List<EntityLayout<?>> layouts = new ArrayList<>(layouts(Device.class, Site.class));
        if (reversed) {
            Collections.reverse(layouts);
        }
        schema.create(layouts);
        assertThat(families("fleet").get("h").getGcRule()).isEqualTo(ALL);
    }

    @Test
    void creationOnlyAdds() {
        existing("fleet", Map.of("d", versions(5), "foreign", days(1)));
        schema.create(layouts(Device.class));

        assertThat(families("fleet")).containsOnlyKeys("d", "foreign", "h", "s");
        assertThat(families("fleet").get("d").getGcRule()).isEqualTo(versions(5));
        assertThat(schema.inspect(layouts(Device.class)).findings())
                .extracting(Finding::kind)
                .containsExactly(Kind.DIFFERENT);
    }

    static Stream<Arguments> retentions() {
        return Stream.of(
                Arguments.of("d", ALL, Kind.DIFFERENT),
                Arguments.of("d", days(7), Kind.DIFFERENT),
                Arguments.of("h", versions(1), Kind.UNSAFE),
                Arguments.of("h", versions(100), Kind.DIFFERENT),
                Arguments.of("s", versions(2), Kind.UNSAFE),
                Arguments.of("s", days(29), Kind.UNSAFE),
                Arguments.of("s", days(31), Kind.DIFFERENT),
                Arguments.of("s", both(versions(1), days(1)), Kind.UNSAFE),
                Arguments.of("s", both(versions(3), days(1)), Kind.DIFFERENT),
                Arguments.of("s", both(versions(1), days(30)), Kind.DIFFERENT));
    }

    @ParameterizedTest
    @MethodSource("retentions")
    void retentionIsUnsafeOnlyIfItLosesWhatWasDeclared(String family, GcRule rule, Kind kind) {
        existing("fleet", Map.of(family, rule));
        assertThat(schema.inspect(layouts(Device.class)).findings())
                .filteredOn(finding -> finding.kind() != Kind.MISSING)
                .extracting(Finding::kind)
                .containsExactly(kind);
    }

    @Test
    void aFamilyOfTheWrongTypeFailsCreationAndStaysAsItIs() {
        existing("totals", Map.of("n", ALL));
        assertThatThrownBy(() -> schema.create(layouts(Total.class)))
                .isInstanceOf(SchemaMismatchException.class)
                .hasMessageContainingAll("is not an aggregate sum family", "map another family");
        assertThat(families("totals").get("n").hasValueType()).isFalse();
    }

    @Test
    void aFamilyOfAnotherAggregateIsNoPlainFamily() {
        ColumnFamily.Builder maximum = ColumnFamily.newBuilder().setGcRule(versions(1));
        maximum.getValueTypeBuilder().getAggregateTypeBuilder().getMaxBuilder();
        CreateTableRequest.Builder request = request("totals");
        request.getTableBuilder().putColumnFamilies("t", maximum.build()).putColumnFamilies("n", maximum.build());
        admin.createTable(request.build());

        assertThat(schema.inspect(layouts(Total.class)).findings())
                .hasSize(2)
                .allMatch(finding ->
                        finding.kind() == Kind.UNSAFE && finding.remedy().contains("map another family"));
    }

    @Test
    void instancesWithDifferentEntitiesCanStartTogether() throws Exception {
        List<List<EntityLayout<?>>> releases = List.of(layouts(Device.class), layouts(Device.class, Total.class));
        existing("totals", Map.of("t", versions(1)));
        ExecutorService threads = Executors.newFixedThreadPool(16);
        CyclicBarrier together = new CyclicBarrier(16);
        List<Callable<Void>> starts = IntStream.range(0, 16)
                .<Callable<Void>>mapToObj(i -> () -> {
                    together.await();
                    schema.create(releases.get(i % 2));
                    return null;
                })
                .toList();
        for (Future<Void> start : threads.invokeAll(starts)) {
            start.get();
        }
        threads.shutdown();
        assertThat(schema.inspect(releases.get(1)).findings()).isEmpty();
    }

    private static List<EntityLayout<?>> layouts(Class<?>... entities) {
        BigtableMappingContext context = new BigtableMappingContext();
        Arrays.stream(entities).forEach(context::layout);
        return context.layouts();
    }

    private CreateTableRequest.Builder request(String table) {
        return CreateTableRequest.newBuilder()
                .setParent(InstanceName.format("p", instance))
                .setTableId(table);
    }

    private void existing(String table, Map<String, GcRule> families) {
        CreateTableRequest.Builder request = request(table);
        families.forEach((name, rule) -> request.getTableBuilder()
                .putColumnFamilies(
                        name, ColumnFamily.newBuilder().setGcRule(rule).build()));
        admin.createTable(request.build());
    }

    private Map<String, ColumnFamily> families(String table) {
        return admin.getTable(TableName.of("p", instance, table)).getColumnFamiliesMap();
    }

    private static GcRule versions(int count) {
        return GcRule.newBuilder().setMaxNumVersions(count).build();
    }

    private static GcRule days(int count) {
        return GcRule.newBuilder().setMaxAge(Durations.fromDays(count)).build();
    }

    private static GcRule both(GcRule one, GcRule other) {
        return GcRule.newBuilder()
                .setIntersection(GcRule.Intersection.newBuilder().addRules(one).addRules(other))
                .build();
    }
}
