package io.github.bigtableorm.test;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import com.google.protobuf.TextFormat;
import io.github.bigtableorm.internal.bytes.KeyText;
import io.github.bigtableorm.internal.mapper.DefaultEntityMapper;
import io.github.bigtableorm.internal.model.ColumnId;
import io.github.bigtableorm.internal.model.PatchChain;
import io.github.bigtableorm.internal.patch.PatchedRow;
import io.github.bigtableorm.internal.row.Cell;
import io.github.bigtableorm.mapping.BigtableMappingContext;
import io.github.bigtableorm.mapping.RowPatch;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.springframework.util.Assert;
import org.springframework.util.ClassUtils;

/** Checks mappings and patches in memory, with no emulator and no container. */
public final class MappingAssertions {

    private final BigtableMappingContext mapping;

    private MappingAssertions(BigtableMappingContext mapping) {
        this.mapping = mapping;
    }

    /** Under the default mapping. */
    public static MappingAssertions assertThatMapping() {
        return assertThatMapping(new BigtableMappingContext());
    }

    /** Under a mapping with JSON customizers or codec beans of its own. */
    public static MappingAssertions assertThatMapping(BigtableMappingContext mapping) {
        return new MappingAssertions(mapping);
    }

    /** Encodes the entity to a key and cells, decodes them, and compares each mapped property field by field. */
    public MappingAssertions roundTrips(Object entity) {
        RoundTrip.check(mapping.layout(ClassUtils.getUserClass(entity)), entity);
        return this;
    }

    /** As {@link #patches(RowPatch, ByteString, Map, Map)}, for a patch that does not look at the row key. */
    public MappingAssertions patches(RowPatch<?> patch, Map<String, ?> given, Map<String, ?> expected) {
        return patches(patch, ByteString.copyFromUtf8("row"), given, expected);
    }

    /**
     * Applies one patch to the given cells, and expects exactly the other cells. Each is keyed by {@code
     * "family:qualifier"}, and its value is the stored text as a String, or the stored bytes as an array or ByteString.
     */
    public MappingAssertions patches(
            RowPatch<?> patch, ByteString rowKey, Map<String, ?> given, Map<String, ?> expected) {
        PatchedRow row =
                new DefaultEntityMapper<>(mapping.layout(PatchChain.entityOf(patch))).rawRow(rowKey, cells(given));
        patch.apply(row);
        assertThat(readable(row.cells()))
                .as(
                        "the cells after %s, from version %d to %d",
                        PatchChain.nameOf(patch), patch.fromVersion(), patch.fromVersion() + 1)
                .containsExactlyInAnyOrderEntriesOf(readable(cells(expected)));
        return this;
    }

    private static List<Cell> cells(Map<String, ?> values) {
        long now = System.currentTimeMillis() * 1000;
        List<Cell> cells = new ArrayList<>();
        values.forEach((name, value) -> {
            int colon = name.indexOf(':');
            Assert.isTrue(colon > 0, () -> "Write the column " + KeyText.quote(name) + " as \"family:qualifier\"");
            cells.add(new Cell(ColumnId.of(name.substring(0, colon), name.substring(colon + 1)), now, bytes(value)));
        });
        return cells;
    }

    private static ByteString bytes(Object value) {
        if (value instanceof String text) {
            return ByteString.copyFromUtf8(text);
        } else if (value instanceof byte[] array) {
            return ByteString.copyFrom(array);
        }
        Assert.isInstanceOf(ByteString.class, value, "Give a cell as it is stored: a String, a byte[] or a ByteString");
        return (ByteString) value;
    }

    private static Map<ColumnId, String> readable(List<Cell> cells) {
        return cells.stream()
                .collect(Collectors.toMap(
                        Cell::column, cell -> TextFormat.escapeBytes(cell.value()), (newest, older) -> newest));
    }
}
