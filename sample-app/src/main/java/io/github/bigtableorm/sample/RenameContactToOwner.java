package io.github.bigtableorm.sample;

import io.github.bigtableorm.mapping.RawRow;
import io.github.bigtableorm.mapping.RowPatch;
import org.springframework.stereotype.Component;

/** Format 1 kept the owner in a column called "contact", and let it be missing. */
@Component
class RenameContactToOwner implements RowPatch<Device> {

    @Override
    public int fromVersion() {
        return 1;
    }

    @Override
    public void apply(RawRow row) {
        row.rename("d", "contact", "d", "owner");
        if (row.getJson("d", "owner", String.class) == null) {
            row.setJson("d", "owner", "unassigned");
        }
    }
}
