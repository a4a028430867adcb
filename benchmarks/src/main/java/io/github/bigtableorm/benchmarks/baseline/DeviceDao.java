package io.github.bigtableorm.benchmarks.baseline;

import static com.google.cloud.bigtable.data.v2.models.Filters.FILTERS;
import static java.util.Objects.requireNonNull;

import com.google.cloud.bigtable.data.v2.BigtableDataClient;
import com.google.cloud.bigtable.data.v2.models.Filters.Filter;
import com.google.cloud.bigtable.data.v2.models.ReadModifyWriteRow;
import com.google.cloud.bigtable.data.v2.models.Row;
import com.google.cloud.bigtable.data.v2.models.RowMutation;
import com.google.cloud.bigtable.data.v2.models.TableId;
import com.google.common.primitives.Longs;
import com.google.protobuf.ByteString;
import io.github.bigtableorm.benchmarks.model.Device;
import io.github.bigtableorm.mapping.Versioned;
import java.time.Instant;
import java.util.List;

/** Versioned saves, history and increments, by hand. */
public record DeviceDao(BigtableDataClient client) {

    public static final String TABLE = "devices";

    private static final TableId TABLE_ID = TableId.of(TABLE);
    private static final String PREFIX = "device#";
    private static final ByteString OWNER = ByteString.copyFromUtf8("owner");
    private static final ByteString FIRMWARE = ByteString.copyFromUtf8("firmware");
    private static final Filter HISTORY =
            FILTERS.qualifier().rangeWithinFamily("h").startClosed(FIRMWARE).endClosed(FIRMWARE);

    public Device save(Device device, long micros) {
        client.mutateRow(RowMutation.create(TABLE_ID, PREFIX + device.id())
                .setCell("d", OWNER, micros, Json.STRING.write(device.owner()))
                .setCell(
                        "h",
                        FIRMWARE,
                        micros,
                        Json.STRING.write(requireNonNull(device.firmware().value()))));
        return device;
    }

    public List<Versioned<String>> firmwareHistory(String id) {
        Row row = client.readRow(TABLE_ID, PREFIX + id, HISTORY);
        return row == null
                ? List.of()
                : row.getCells().stream()
                        .map(cell -> Versioned.of(
                                Json.STRING.read(cell.getValue()), Instant.ofEpochMilli(cell.getTimestamp() / 1000)))
                        .toList();
    }

    public long countReboot(String id) {
        Row row = client.readModifyWriteRow(
                ReadModifyWriteRow.create(TABLE_ID, PREFIX + id).increment("c", "reboots", 1));
        return Longs.fromByteArray(row.getCells().get(0).getValue().toByteArray());
    }
}
