package io.github.bigtableorm.model;

import com.google.cloud.bigtable.data.v2.models.Mutation;
import com.google.cloud.bigtable.data.v2.models.Row;
import com.google.cloud.bigtable.data.v2.models.RowMutation;
import com.google.cloud.bigtable.data.v2.models.TableId;
import io.github.bigtableorm.mapping.RawRow;
import io.github.bigtableorm.mapping.RowPatch;
import io.github.bigtableorm.testbed.Emulator;
import java.util.List;
import java.util.Random;
import java.util.Set;

/** Rows of format version 1, and the patch that makes them current. */
final class OldRows {

    /** The planted level, which is older than any host's clock and lower than any level that a host writes. */
    static final int LEVEL = 5;

    private static final Set<String> OLD_COLUMNS = Set.of("memo", "count", "height", "passport");
    private static final long HOUR_MICROS = 3_600_000_000L;

    private OldRows() {}

    abstract static class Patch<T> implements RowPatch<T> {
        @Override
        public int fromVersion() {
            return 1;
        }

        @Override
        public void apply(RawRow row) {
            row.rename("d", "memo", "d", "note");
            row.rename("c", "count", "c", "hits");
            row.rename("h", "height", "h", "level");
            // Running the patch on an empty row does not reveal this column.
            if (row.get("d", "kind") != null) {
                row.remove("d", "passport");
            }
        }
    }

    static RowState plant(TableId table, String id, Shape shape, Random random) {
        long now = System.currentTimeMillis() * 1000;
        long past = now - HOUR_MICROS;
        long stamp = random.nextBoolean() ? past : now + 2_000_000;
        Mutation cells = Mutation.create()
                .setCell("d", "memo", stamp, "\"old\"")
                .setCell("d", "state", stamp, "\"NEW\"")
                .setCell("d", "kind", stamp, "\"person\"")
                .setCell("d", "passport", stamp, "\"X1\"")
                .setCell("c", "count", stamp, 7L)
                .setCell("h", "height", past - HOUR_MICROS, "4")
                .setCell("h", "height", past, String.valueOf(LEVEL));
        RowState state = RowState.ABSENT
                .with("note", "old")
                .with("state", "NEW")
                .with("hits", 7L)
                .with("level", LEVEL)
                .withLevelInHistory(LEVEL);
        if (shape.has("version")) {
            cells.setCell("d", "version", stamp, "3");
            state = state.with("version", 3L);
        }
        if (shape.has("total")) {
            cells.addToCell("s", "total", 0, 9);
            state = state.with("total", 9L);
        }
        if (shape.has("tags")) {
            cells.setCell("d", "t#a", stamp, "\"old\"");
            state = state.with("tags.a", "old");
        }
        Emulator.client().mutateRow(RowMutation.create(table, id, cells));
        return state;
    }

    /** The old columns of a row that claims to be current, to which no backfill will come back. */
    static List<String> leftBehind(TableId table, String id) {
        Row row = Emulator.client().readRow(table, id);
        if (row == null
                || row.getCells("d", "_v").stream()
                        .limit(1)
                        .noneMatch(cell -> cell.getValue().toStringUtf8().equals("2"))) {
            return List.of();
        }
        return row.getCells().stream()
                .map(cell -> cell.getQualifier().toStringUtf8())
                .filter(OLD_COLUMNS::contains)
                .toList();
    }
}
