package io.github.bigtableorm.internal.operation;

import static io.github.bigtableorm.query.Criteria.where;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.google.bigtable.v2.CheckAndMutateRowRequest;
import io.github.bigtableorm.mapping.DynamicColumns;
import io.github.bigtableorm.mapping.Table;
import io.github.bigtableorm.query.Criteria;
import io.github.bigtableorm.query.RowQuery;
import io.github.bigtableorm.query.Update;
import io.github.bigtableorm.template.AsyncBigtableTemplate;
import io.github.bigtableorm.template.BigtableTemplate;
import io.github.bigtableorm.testbed.Hold;
import io.github.bigtableorm.testbed.Store;
import io.github.bigtableorm.testbed.StrictProxy;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.springframework.dao.InvalidDataAccessApiUsageException;
import org.springframework.dao.OptimisticLockingFailureException;
import org.springframework.data.annotation.Id;
import org.springframework.data.annotation.Version;

class UpdatesTest {

    @Table(value = "tasks", family = "f")
    record Task(
            @Id String id,
            String owner,
            Integer priority,
            @DynamicColumns(family = "t") Map<String, String> tags) {}

    @Table(value = "locked", family = "f")
    record Locked(@Id String id, @Version Long version, String owner) {}

    private final StrictProxy proxy = StrictProxy.start(8);
    private final Store store = Store.builder().through(proxy).open(Task.class, Locked.class);
    private final BigtableTemplate template = store.template;
    private final Update<Task> update = Update.of(Task.class);

    @AfterEach
    void closeProxy() {
        assertThat(proxy.violations()).isEmpty();
        proxy.close();
    }

    private Task task() {
        return template.findById("t", Task.class).orElseThrow();
    }

    @Test
    void aLaterChangeUndoesAnEarlierOne() {
        template.save(new Task("t", null, null, Map.of("a", "1")));

        template.update(
                "t",
                update.put(Task::tags, "z", "1")
                        .remove(Task::tags)
                        .set(Task::owner, "ada")
                        .remove(Task::owner));
        assertThat(task()).isEqualTo(new Task("t", null, null, Map.of()));

        template.update(
                "t",
                update.set(Task::tags, Map.of("x", "1"))
                        .set(Task::tags, Map.of("y", "2"))
                        .put(Task::tags, "z", "3"));
        assertThat(task().tags()).isEqualTo(Map.of("y", "2", "z", "3"));
    }

    @Test
    void chosenPropertiesChangeInOneRequestWithNoRead() {
        template.save(new Task("t", "ada", 1, Map.of("a", "1", "b", "2")));
        proxy.reset();

        boolean applied = template.update(
                "t",
                Update.of(Task.class)
                        .set(Task::priority, 2)
                        .put(Task::tags, "c", "3")
                        .removeEntry(Task::tags, "a")
                        .when(where(Task::owner).is("ada")));

        assertThat(applied).isTrue();
        assertThat(proxy.requests()).singleElement().isInstanceOf(CheckAndMutateRowRequest.class);
        assertThat(task()).isEqualTo(new Task("t", "ada", 2, Map.of("b", "2", "c", "3")));
    }

    @Test
    void itCreatesNothingUnlessAskedTo() {
        store.put("tasks", "t", "f", "foreign", "x");
        assertThat(template.update("t", update.set("owner", "ada"))).isFalse();
        assertThat(template.existsById("t", Task.class)).isFalse();

        assertThat(template.update("t", update.set("owner", "ada").createIfAbsent()))
                .isTrue();
        assertThat(template.update(
                        "l", Update.of(Locked.class).set("owner", "ada").createIfAbsent()))
                .isTrue();
        assertThat(task()).isEqualTo(new Task("t", "ada", null, Map.of()));
        assertThat(template.findById("l", Locked.class)).contains(new Locked("l", 1L, "ada"));
    }

    @Test
    void removingTheLastValueKeepsTheEntity() {
        template.save(new Task("t", "ada", 1, Map.of("a", "1")));
        template.update("t", update.remove(Task::owner).remove(Task::priority));
        assertThat(store.cells("tasks", "t")).containsOnlyKeys("t:a");

        assertThat(template.update("t", update.removeEntry("tags", "a"))).isTrue();
        assertThat(template.update("t", update.remove("owner"))).isTrue();
        assertThat(task()).isEqualTo(new Task("t", null, null, Map.of()));
    }

    @Test
    void aWholeMapCanBeReplaced() {
        template.save(new Task("t", null, null, Map.of("a", "1", "b", "2")));
        template.update("t", update.set(Task::tags, Map.of("b", "3")));
        assertThat(task().tags()).isEqualTo(Map.of("b", "3"));

        template.update("t", update.remove(Task::tags));
        assertThat(task().tags()).isEmpty();
        assertThat(template.update("t", update.remove(Task::tags))).isTrue();
    }

    @Test
    void anyConditionIsDecidedOnDecodedValues() {
        String large = "x".repeat(30_000);
        template.save(new Task("t", large, 10, Map.of("a", "1")));
        store.put("tasks", "t", "t", "b", "\"\\u0032\"");
        Map.<Criteria<Task>, Boolean>of(
                        where(Task::priority).greaterThan(9), true,
                        where(Task::priority).lessThan(9), false,
                        where(Task::owner).is(large), true,
                        where(Task::owner).isNull().or(where(Task::priority).is(9)), false,
                        Criteria.<Task>where("tags.b").is("2"), true,
                        where(Task::tags).containing("z"), false)
                .forEach((condition, holds) -> assertThat(template.update(
                                "t", update.put("tags", "c", "3").when(condition)))
                        .as("%s", condition)
                        .isEqualTo(holds));
    }

    @Test
    void aChangeBetweenTheReadAndTheWriteIsNoticed() {
        for (Criteria<Task> condition : List.of(
                where(Task::priority).greaterThan(5),
                where(Task::owner).isNull(),
                Criteria.<Task>where("tags.a").isNotNull())) {
            template.save(new Task("t", null, 10, Map.of("a", "1")));
            CompletableFuture<Boolean> applied;
            try (Hold hold = proxy.hold(CheckAndMutateRowRequest.class::isInstance)) {
                applied = new AsyncBigtableTemplate(store.engine)
                        .update("t", update.set("priority", 99).when(condition));
                await().pollInterval(Duration.ofMillis(5)).until(() -> hold.waiting() == 1);
                template.save(new Task("t", "bo", 1, Map.of()));
            }
            assertThat(applied.join()).as("%s", condition).isFalse();
            assertThat(task().priority()).isEqualTo(1);
        }
    }

    @Test
    void itMovesTheVersionOnSoThatStaleSavesFail() {
        Locked loaded = template.save(new Locked("l", null, "ada"));
        proxy.reset();
        assertThat(template.update(
                        "l", Update.of(Locked.class).set(Locked::owner, "bo").expectVersion(1)))
                .isTrue();
        assertThat(proxy.requests()).hasSize(1);
        assertThat(template.update("l", Update.of(Locked.class).remove(Locked::owner)))
                .isTrue();

        assertThat(template.findById("l", Locked.class)).contains(new Locked("l", 3L, null));
        assertThatThrownBy(() -> template.save(loaded)).isInstanceOf(OptimisticLockingFailureException.class);
    }

    @Test
    void aDeleteByQuerySparesALockedEntityThatChangedAfterItMatched() {
        Locked loaded = template.save(new Locked("l", null, "ada"));
        CompletableFuture<Long> deleted;
        try (Hold hold = proxy.hold(CheckAndMutateRowRequest.class::isInstance)) {
            deleted = new AsyncBigtableTemplate(store.engine)
                    .deleteAll(RowQuery.of(Locked.class)
                            .where(where(Locked::owner).is("ada"))
                            .allowScan());
            await().pollInterval(Duration.ofMillis(5)).until(() -> hold.waiting() == 1);
            store.sibling().open(Locked.class).template.save(new Locked("l", loaded.version(), "bo"));
        }
        assertThat(deleted.join()).isZero();
        assertThat(template.existsById("l", Locked.class)).isTrue();
    }

    @Test
    void mistakesAreRefusedBeforeAnyRequest() {
        Map.of(
                        update,
                        "changes nothing",
                        update.set("ownr", "x"),
                        "It has [owner, priority, tags]",
                        update.set("priority", "high"),
                        "of type Integer",
                        update.set("priority", 1.5),
                        "of type Integer",
                        update.put("owner", "k", "v"),
                        "@DynamicColumns",
                        update.set("owner", "x").expectVersion(1),
                        "no @Version")
                .forEach((mistake, message) -> assertThatThrownBy(() -> template.update("t", mistake))
                        .isInstanceOf(InvalidDataAccessApiUsageException.class)
                        .hasMessageContaining(message));
        assertThat(proxy.requests()).isEmpty();
    }
}
