package io.github.bigtableorm.migration;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.bigtableorm.mapping.Counter;
import io.github.bigtableorm.mapping.RawRow;
import io.github.bigtableorm.mapping.RowPatch;
import io.github.bigtableorm.mapping.Table;
import io.github.bigtableorm.testbed.Store;
import org.junit.jupiter.api.Test;
import org.springframework.data.annotation.Id;

class BackfillTest {

    @Table(value = "f", family = "d")
    record OldFruit(@Id String id, String name, @Counter long eaten) {}

    @Table(value = "f", family = "d")
    record Fruit(
            @Id String id,
            String fullName,
            Boolean organic,
            @Counter long sold) {}

    static class Renames implements RowPatch<Fruit> {
        @Override
        public int fromVersion() {
            return 1;
        }

        @Override
        public void apply(RawRow row) {
            row.rename("d", "name", "d", "fullName");
            row.rename("d", "eaten", "d", "sold");
            row.setJson("d", "organic", false);
        }
    }

    @Test
    void oldRowsAreRewrittenOnceAndARenamedCounterKeepsBothReleasesIncrements() {
        try (Store old = Store.of(OldFruit.class);
                Store next = old.sibling().patches(new Renames()).open(Fruit.class)) {
            old.template.save(new OldFruit("a", "apple", 0));
            old.template.increment("a", OldFruit.class, "eaten", 10);
            assertThat(next.template.findById("a", Fruit.class)).contains(new Fruit("a", "apple", false, 10));
            Backfill backfill = new Backfill(next.template);
            assertThat(backfill.dryRun(true).run(Fruit.class).patched()).isEqualTo(1);
            assertThat(next.cells("f", "a")).doesNotContainKey("d:_v");
            assertThat(backfill.startAll().reports().join().get(0).patched()).isEqualTo(1);
            assertThat(backfill.run(Fruit.class).patched()).isZero();

            old.template.increment("a", OldFruit.class, "eaten", 1);
            old.template.save(new OldFruit("a", "pear", 0));
            assertThat(next.template.increment("a", Fruit.class, "sold", 1)).isEqualTo(12);
        }
    }
}
