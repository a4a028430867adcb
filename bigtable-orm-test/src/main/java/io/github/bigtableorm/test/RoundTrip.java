package io.github.bigtableorm.test;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.bigtable.v2.Mutation;
import com.google.common.primitives.Longs;
import com.google.protobuf.ByteString;
import io.github.bigtableorm.convert.Callbacks;
import io.github.bigtableorm.convert.Cell;
import io.github.bigtableorm.convert.EncodedEntity;
import io.github.bigtableorm.convert.EntityReader;
import io.github.bigtableorm.convert.EntityWriter;
import io.github.bigtableorm.convert.Mutations;
import io.github.bigtableorm.convert.RowFormats;
import io.github.bigtableorm.convert.RowShape;
import io.github.bigtableorm.convert.RowWrite;
import io.github.bigtableorm.convert.Snapshot;
import io.github.bigtableorm.convert.StoredRow;
import io.github.bigtableorm.mapping.ColumnId;
import io.github.bigtableorm.mapping.EntityLayout;
import io.github.bigtableorm.mapping.Slot;
import io.github.bigtableorm.mapping.Versioned;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.recursive.comparison.RecursiveComparator;
import org.assertj.core.api.recursive.comparison.RecursiveComparisonConfiguration;
import org.jspecify.annotations.Nullable;

/** Takes an entity through the writer and the reader that the engine uses, with no server between them. */
final class RoundTrip {

    private RoundTrip() {}

    static <T> void check(EntityLayout<T> layout, Object entity) {
        // A restore, unlike a save, writes counters and leaves the lock version as it is.
        EncodedEntity<T> encoded = new EntityWriter<>(layout, Callbacks.NONE)
                .restore(new Snapshot<>(layout.type().cast(entity), Map.of()));
        RowWrite write = encoded.change().toWrite(null);
        RowShape shape = new RowShape(layout);
        EntityReader<T> reader =
                new EntityReader<>(layout, shape, new RowFormats(layout, shape, () -> {}), Callbacks.NONE);
        StoredRow row = reader.visible(shape.rowOf(write.key(), cells(write)));
        Object id = layout.key().isParseable() ? layout.key().decode(write.key()) : encoded.id();
        if (row == null || id == null) {
            throw new AssertionError("No " + layout.name() + " can be read from " + layout.describe(write.key()));
        }
        assertThat(properties(layout, reader.read(row, id)))
                .as("%s after a round trip through its mapping", layout.name())
                .usingRecursiveComparison(fieldByField())
                .isEqualTo(properties(layout, encoded.entity()));
    }

    private static List<Cell> cells(RowWrite write) {
        long now = System.currentTimeMillis() * 1000;
        List<Cell> cells = new ArrayList<>();
        for (Mutation mutation : write.mutations()) {
            if (mutation.hasSetCell()) {
                Mutation.SetCell set = mutation.getSetCell();
                cells.add(new Cell(
                        new ColumnId(set.getFamilyName(), set.getColumnQualifier()),
                        set.getTimestampMicros() == Mutations.SERVER_TIME ? now : set.getTimestampMicros(),
                        set.getValue()));
            } else if (mutation.hasAddToCell()) {
                Mutation.AddToCell add = mutation.getAddToCell();
                cells.add(new Cell(
                        new ColumnId(
                                add.getFamilyName(), add.getColumnQualifier().getRawValue()),
                        add.getTimestamp().getRawTimestampMicros(),
                        ByteString.copyFrom(Longs.toByteArray(add.getInput().getIntValue()))));
            }
        }
        // A server returns each column newest first.
        cells.sort(Comparator.comparingLong(Cell::micros).reversed());
        return cells;
    }

    private static <T> Map<String, @Nullable Object> properties(EntityLayout<T> layout, T entity) {
        Map<String, @Nullable Object> properties = new LinkedHashMap<>();
        properties.put(layout.idName(), layout.access().get(entity, layout.idIndex()));
        layout.columns().slots().stream()
                .filter(Slot::writable)
                .forEach(slot -> properties.put(slot.name(), layout.access().get(entity, slot.index())));
        return properties;
    }

    /** A version counts by its value alone, as in its own equals, since saving stamps it. */
    private static RecursiveComparisonConfiguration fieldByField() {
        return RecursiveComparisonConfiguration.builder()
                .withEqualsForType(
                        (one, other) -> one != null
                                && other != null
                                && new RecursiveComparator(new RecursiveComparisonConfiguration())
                                                .compare(one.value(), other.value())
                                        == 0,
                        Versioned.class)
                .build();
    }
}
