package io.github.bigtableorm.migration;

import io.github.bigtableorm.mapping.Column;
import io.github.bigtableorm.mapping.Counter;
import io.github.bigtableorm.mapping.DynamicColumns;
import io.github.bigtableorm.mapping.RawRow;
import io.github.bigtableorm.mapping.RowPatch;
import io.github.bigtableorm.mapping.Table;
import io.github.bigtableorm.mapping.Versioned;
import io.github.bigtableorm.testbed.Store;
import io.github.bigtableorm.testbed.StrictProxy;
import java.util.Map;
import org.springframework.data.annotation.Id;
import org.springframework.data.annotation.Version;

/** One entity as its first release and its fourth knew it, with the patches between. */
final class Orchard {

    private Orchard() {}

    @Table(value = "fruit", family = "d")
    record FirstFruit(
            @Id String id,
            @Version Long version,
            String name,
            String price,
            @Column(family = "h") Versioned<String> state,
            @DynamicColumns(family = "t") Map<String, String> tags) {}

    @Table(value = "fruit", family = "d")
    record Fruit(
            @Id String id,
            @Version Long version,
            String fullName,
            long price,
            Boolean organic,
            @Column(family = "h") Versioned<String> ripeness,
            @DynamicColumns(family = "t") Map<String, String> tags,
            @Counter long sold) {}

    static class AddOrganic implements RowPatch<Fruit> {
        @Override
        public int fromVersion() {
            return 1;
        }

        @Override
        public void apply(RawRow row) {
            if (row.get("d", "organic") == null) {
                row.setJson("d", "organic", false);
            }
        }
    }

    static class Renames implements RowPatch<Fruit> {
        @Override
        public int fromVersion() {
            return 2;
        }

        @Override
        public void apply(RawRow row) {
            row.rename("d", "name", "d", "fullName");
            row.rename("h", "state", "h", "ripeness");
        }
    }

    static class PriceInCents implements RowPatch<Fruit> {
        @Override
        public int fromVersion() {
            return 3;
        }

        @Override
        public void apply(RawRow row) {
            row.transformJson("d", "price", String.class, euros -> Long.parseLong(euros) * 100);
        }
    }

    static Store latest(Store first, StrictProxy proxy) {
        return first.sibling()
                .through(proxy)
                .patches(new PriceInCents(), new AddOrganic(), new Renames())
                .open(Fruit.class);
    }
}
