package io.github.bigtableorm.migration;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.bigtable.v2.CheckAndMutateRowRequest;
import com.google.bigtable.v2.MutateRowRequest;
import com.google.cloud.bigtable.data.v2.models.RowCell;
import io.github.bigtableorm.mapping.RawRow;
import io.github.bigtableorm.mapping.RowPatch;
import io.github.bigtableorm.mapping.Table;
import io.github.bigtableorm.testbed.Emulator;
import io.github.bigtableorm.testbed.Store;
import io.github.bigtableorm.testbed.StrictProxy;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.springframework.data.annotation.Id;

/** A plain save marks a row as current, so it must leave what a backfill would have. */
class SaveOverOldRowTest {

    @Table(value = "customers", family = "c")
    record Customer(@Id String id, String fullName) {}

    record FirstPatch(Consumer<RawRow> change) implements RowPatch<Customer> {
        @Override
        public int fromVersion() {
            return 1;
        }

        @Override
        public void apply(RawRow row) {
            change.accept(row);
        }
    }

    @AutoClose
    private static final StrictProxy PROXY = StrictProxy.start(9);

    @AutoClose
    private Store store;

    private void open(Consumer<RawRow> patch, String... oldRows) {
        store = Store.builder().through(PROXY).patches(new FirstPatch(patch)).open(Customer.class);
        for (String id : oldRows) {
            store.put("customers", id, "c", "name", "\"Ada\"");
            store.put("customers", id, "c", "card", "4111");
            store.put("customers", id, "c", "memo", "old");
        }
        PROXY.reset();
    }

    private Map<String, String> cells(String id) {
        return Emulator.client().readRow(store.table("customers"), id).getCells().stream()
                .collect(Collectors.toMap(
                        cell -> cell.getQualifier().toStringUtf8(),
                        (RowCell cell) -> cell.getValue().toStringUtf8(),
                        (newest, older) -> newest));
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
        assertThat(PROXY.requests(CheckAndMutateRowRequest.class)).isEmpty();
        new Backfill(store.template).run(Customer.class);

        assertThat(List.of(cells("saved"), cells("bulk"), cells("backfilled")))
                .containsOnly(Map.of("fullName", "\"Ada\"", "archive", "old", "_v", "2"));
        assertThat(cells("new")).isEqualTo(Map.of("fullName", "\"Bo\"", "_v", "2"));
    }

    @Test
    void aColumnOfThatNameInACurrentRowIsSomeoneElses() {
        open(row -> row.remove("c", "card"));
        store.template.save(new Customer("a", "Ada"));
        store.put("customers", "a", "c", "card", "theirs");

        store.template.save(new Customer("a", "Ada L"));

        assertThat(cells("a")).containsEntry("card", "theirs");
    }

    @Test
    void aRemovalThatOnlySomeRowsGetIsLearntByReadingOne() {
        open(
                row -> {
                    if (row.get("c", "fullName") != null) {
                        row.remove("c", "card");
                    }
                },
                "a");
        store.put("customers", "a", "c", "fullName", "\"Ada\"");

        store.template.save(store.template.findById("a", Customer.class).orElseThrow());

        assertThat(cells("a")).containsOnlyKeys("name", "memo", "fullName", "_v");
    }

    @Test
    void aRowThatAPatchFailsOnCanStillBeSavedOver() {
        open(row -> row.transformJson("c", "memo", Long.class, number -> number + 1), "a");
        store.put("customers", "a", "c", "fullName", "\"Ada\"");

        Customer mended = store.template.save(new Customer("a", "Ada L"));

        assertThat(store.template.findById("a", Customer.class)).contains(mended);
    }

    @Test
    void patchesWithinTheEntitysColumnsCostASaveNoRead() {
        open(row -> row.setJson("c", "fullName", "unknown"), "a");

        store.template.save(new Customer("a", "Ada"));

        assertThat(PROXY.requests()).singleElement().isInstanceOf(MutateRowRequest.class);
    }
}
