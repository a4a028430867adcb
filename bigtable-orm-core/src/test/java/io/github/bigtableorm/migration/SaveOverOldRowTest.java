package io.github.bigtableorm.migration;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.bigtable.v2.CheckAndMutateRowRequest;
import io.github.bigtableorm.mapping.RawRow;
import io.github.bigtableorm.mapping.Table;
import io.github.bigtableorm.template.AsyncBigtableTemplate;
import io.github.bigtableorm.testbed.Hold;
import io.github.bigtableorm.testbed.Store;
import io.github.bigtableorm.testbed.StrictProxy;
import io.github.bigtableorm.testbed.Waiting;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.springframework.data.annotation.Id;

/** A plain save marks a row as current, so it must leave what a backfill would have. */
class SaveOverOldRowTest {

    @Table(value = "customers", family = "c")
    record Customer(@Id String id, String fullName) {}

    @AutoClose
    private static final StrictProxy PROXY = StrictProxy.start(9);

    @AutoClose
    private Store store;

    private void open(Consumer<RawRow> patch, String... oldRows) {
        store = Store.builder()
                .through(PROXY)
                .patches(new First<Customer>(patch) {})
                .open(Customer.class);
        for (String id : oldRows) {
            store.put("customers", id, "c", "name", "\"Ada\"");
            store.put("customers", id, "c", "card", "4111");
            store.put("customers", id, "c", "memo", "old");
        }
        PROXY.reset();
    }

    private Map<String, String> cells(String id) {
        return store.cells("customers", id);
    }

    @Test
    void columnsThatPatchesRemoveOrMoveGoWithTheSave() {
        open(
                row -> {
                    row.rename("c", "name", "c", "fullName");
                    row.rename("c", "memo", "c", "archive");
                    row.remove("c", "card");
                },
                "saved",
                "bulk",
                "backfilled");

        store.template.save(new Customer("saved", "Ada"));
        store.template.saveAll(List.of(new Customer("bulk", "Ada"), new Customer("new", "Bo")), Customer.class);

        new Backfill(store.template).run(Customer.class);

        assertThat(List.of(cells("saved"), cells("bulk"), cells("backfilled")))
                .containsOnly(Map.of("c:fullName", "\"Ada\"", "c:archive", "old", "c:_v", "2"));
        assertThat(cells("new")).isEqualTo(Map.of("c:fullName", "\"Bo\"", "c:_v", "2"));
    }

    @Test
    void aColumnOfThatNameInACurrentRowIsSomeoneElses() {
        open(row -> row.remove("c", "card"));
        store.template.save(new Customer("a", "Ada"));
        store.put("customers", "a", "c", "card", "theirs");

        store.template.save(new Customer("a", "Ada L"));

        assertThat(cells("a")).containsEntry("c:card", "theirs");
    }

    @Test
    void aRemovalThatOnlySomeRowsGetGoesWithASaveThatComesBeforeAnyRead() {
        open(
                row -> {
                    if (row.get("c", "fullName") != null) {
                        row.remove("c", "card");
                    }
                },
                "a");
        store.put("customers", "a", "c", "fullName", "\"Ada\"");

        store.template.save(new Customer("a", "Ada"));
        new Backfill(store.template).run(Customer.class);

        assertThat(cells("a")).containsOnlyKeys("c:name", "c:memo", "c:fullName", "c:_v");
    }

    @Test
    void aRowThatAPatchFailsOnCanStillBeSavedOver() {
        open(row -> row.transformJson("c", "memo", Long.class, number -> number + 1), "a");
        store.put("customers", "a", "c", "fullName", "\"Ada\"");

        Customer mended = store.template.save(new Customer("a", "Ada L"));

        assertThat(store.template.findById("a", Customer.class)).contains(mended);
    }

    @Test
    void aSaveOfANewOrACurrentRowIsOneRequest() {
        open(row -> row.remove("c", "card"));

        store.template.save(new Customer("a", "Ada"));
        store.template.save(new Customer("a", "Ada L"));

        assertThat(PROXY.requests()).hasSize(2).hasOnlyElementsOfType(CheckAndMutateRowRequest.class);
    }

    @Test
    void aChangeByAnotherProgramToARenamedColumnIsKeptThoughASaveIsFinishingThePatch() {
        open(row -> row.rename("c", "memo", "c", "archive"), "a");
        Hold finishing = PROXY.hold(request -> request instanceof CheckAndMutateRowRequest
                && request.toString().contains("archive"));
        CompletableFuture<?> save = new AsyncBigtableTemplate(store.engine).save(new Customer("a", "Ada"));
        Waiting.eventually(() -> finishing.waiting() == 1);

        store.put("customers", "a", "c", "memo", "theirs");
        finishing.release();
        save.join();

        assertThat(cells("a")).containsEntry("c:archive", "theirs").doesNotContainKey("c:memo");
    }
}
