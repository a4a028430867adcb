package io.github.bigtableorm.test;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import io.github.bigtableorm.internal.column.Snapshot;
import io.github.bigtableorm.internal.mapper.DefaultEntityMapper;
import io.github.bigtableorm.internal.model.EntityModel;
import io.github.bigtableorm.internal.model.Slot;
import io.github.bigtableorm.internal.row.Attempt;
import io.github.bigtableorm.internal.write.EncodedEntity;
import io.github.bigtableorm.mapping.EntityLayout;
import io.github.bigtableorm.mapping.Versioned;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.assertj.core.api.recursive.comparison.RecursiveComparator;
import org.assertj.core.api.recursive.comparison.RecursiveComparisonConfiguration;
import org.jspecify.annotations.Nullable;

/** Takes an entity through the writer and the reader that the engine uses, with no server between them. */
final class RoundTrip {

    private RoundTrip() {}

    static <T> void check(EntityLayout<T> given, Object entity) {
        EntityModel<T> layout = EntityModel.of(given);
        DefaultEntityMapper<T> mapper = new DefaultEntityMapper<>(layout);
        // A restore, unlike a save, writes counters and leaves the lock version as it is.
        EncodedEntity<T> encoded = mapper.writer()
                .restore(layout.table(), List.of(new Snapshot<>(layout.type().cast(entity), Map.of())));
        Attempt write = mapper.writePlanner().forNewRow(encoded.edit()).stamp();
        ByteString key = write.row().key();
        T read = Optional.ofNullable(layout.key().isParseable() ? layout.key().decode(key) : encoded.id())
                .flatMap(id -> mapper.fromCells(id, key, write.cellsSet().toList()))
                .orElseThrow(() -> new AssertionError("No " + layout.name() + " can be read from " + write.row()));
        assertThat(properties(layout, read))
                .as("%s after a round trip through its mapping", layout.name())
                .usingRecursiveComparison(fieldByField())
                .isEqualTo(properties(layout, encoded.entity()));
    }

    private static <T> Map<String, @Nullable Object> properties(EntityModel<T> layout, T entity) {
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
