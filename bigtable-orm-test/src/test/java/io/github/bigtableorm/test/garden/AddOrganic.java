package io.github.bigtableorm.test.garden;

import io.github.bigtableorm.mapping.RawRow;
import io.github.bigtableorm.mapping.RowPatch;
import org.springframework.stereotype.Component;

@Component
class AddOrganic implements RowPatch<Fruit> {

    @Override
    public int fromVersion() {
        return 1;
    }

    @Override
    public void apply(RawRow row) {
        row.setJson("f", "organic", false);
    }
}
