package io.github.bigtableorm.internal.column;

import com.google.protobuf.ByteString;
import io.github.bigtableorm.internal.model.EntityModel;
import io.github.bigtableorm.internal.model.Slot;
import io.github.bigtableorm.internal.model.Stamps;
import io.github.bigtableorm.internal.row.Cell;
import io.github.bigtableorm.internal.row.RowEdit;
import io.github.bigtableorm.internal.row.StoredRow;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A value in the newest cell of one column. Null is no cell. */
class PlainMapper extends ColumnMapper {

    PlainMapper(EntityModel<?> model, Slot slot, Stamps stamps) {
        super(model, slot, stamps);
    }

    @Override
    public @Nullable Object read(StoredRow row) {
        ByteString newest = row.value(slot.index());
        return wrap(newest == null ? null : decode(row, slot.column(), newest));
    }

    @Override
    public void save(RowEdit edit, @Nullable Object property) {
        write(edit, unwrap(property));
    }

    final void write(RowEdit edit, @Nullable Object value) {
        if (value == null) {
            edit.clear(deleteColumn);
        } else {
            edit.set(slot, encode(edit.row(), value));
        }
    }

    @Override
    public void restore(RowEdit edit, List<? extends Snapshot<?>> snapshots) {
        Snapshot<?> last = snapshots.get(snapshots.size() - 1);
        Object value = valueIn(last);
        Instant time = last.timestamps().get(slot.name());
        if (value == null || time == null) {
            write(edit, value);
        } else {
            edit.restore(List.of(new Cell(slot.column(), micros(time), encode(edit.row(), value))));
        }
    }
}
