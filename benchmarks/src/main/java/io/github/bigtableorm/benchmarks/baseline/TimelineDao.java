package io.github.bigtableorm.benchmarks.baseline;

import static com.google.cloud.bigtable.data.v2.models.Filters.FILTERS;

import com.google.cloud.bigtable.data.v2.BigtableDataClient;
import com.google.cloud.bigtable.data.v2.models.Row;
import com.google.cloud.bigtable.data.v2.models.RowMutation;
import com.google.cloud.bigtable.data.v2.models.TableId;
import com.google.common.collect.Lists;
import com.google.protobuf.ByteString;
import io.github.bigtableorm.benchmarks.model.Ids;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Slices of a wide row, by hand. */
public record TimelineDao(BigtableDataClient client) {

    public static final String TABLE = "timelines";

    private static final TableId TABLE_ID = TableId.of(TABLE);
    private static final String PREFIX = "timeline#";

    /** Gives a row entries numbered from 0. */
    public void fill(String id, int entries) {
        for (List<Integer> part :
                Lists.partition(IntStream.range(0, entries).boxed().toList(), 2000)) {
            RowMutation mutation = RowMutation.create(TABLE_ID, PREFIX + id);
            part.forEach(
                    i -> mutation.setCell("h", ByteString.copyFromUtf8(Ids.of(i)), Dao.now(), Json.LONG.write(7L * i)));
            client.mutateRow(mutation);
        }
    }

    public Map<String, Long> slice(String id, String from, String before) {
        Row row = client.readRow(
                TABLE_ID,
                PREFIX + id,
                FILTERS.chain()
                        .filter(FILTERS.qualifier()
                                .rangeWithinFamily("h")
                                .startClosed(from)
                                .endOpen(before))
                        .filter(RowMapper.LATEST));
        Map<String, Long> entries = new LinkedHashMap<>();
        if (row != null) {
            row.getCells()
                    .forEach(cell -> entries.put(cell.getQualifier().toStringUtf8(), Json.LONG.read(cell.getValue())));
        }
        return entries;
    }
}
