package io.github.bigtableorm.benchmarks.baseline;

import static com.google.cloud.bigtable.data.v2.models.Filters.FILTERS;

import com.google.cloud.bigtable.data.v2.models.Filters.Filter;
import com.google.cloud.bigtable.data.v2.models.Filters.InterleaveFilter;
import com.google.cloud.bigtable.data.v2.models.Mutation;
import com.google.cloud.bigtable.data.v2.models.Row;
import com.google.cloud.bigtable.data.v2.models.RowCell;
import com.google.protobuf.ByteString;
import io.github.bigtableorm.benchmarks.model.Reading;
import java.util.List;

/** The three-column entity, by hand. */
public record ReadingMapper(Filter filter) implements RowMapper<Reading> {

    private static final String PREFIX = "reading#";
    private static final ByteString CELSIUS = ByteString.copyFromUtf8("celsius");
    private static final ByteString DEVICE = ByteString.copyFromUtf8("device");
    private static final ByteString TIME = ByteString.copyFromUtf8("time");

    /** For rows that hold much else. It names the columns by range, since a regex is far slower on the emulator. */
    public static ReadingMapper ofOwnColumns() {
        InterleaveFilter columns = FILTERS.interleave();
        for (ByteString qualifier : List.of(CELSIUS, DEVICE, TIME)) {
            columns.filter(FILTERS.qualifier()
                    .rangeWithinFamily(FAMILY)
                    .startClosed(qualifier)
                    .endClosed(qualifier));
        }
        return new ReadingMapper(FILTERS.chain().filter(columns).filter(LATEST));
    }

    @Override
    public String table() {
        return "readings";
    }

    @Override
    public String key(String id) {
        return PREFIX + id;
    }

    @Override
    public String id(Reading reading) {
        return reading.id();
    }

    @Override
    public Reading read(Row row) {
        double celsius = 0;
        String device = "";
        long time = 0;
        for (RowCell cell : row.getCells()) {
            switch (cell.getQualifier().toStringUtf8()) {
                case "celsius" -> celsius = Json.DOUBLE.read(cell.getValue());
                case "device" -> device = Json.STRING.read(cell.getValue());
                case "time" -> time = Json.LONG.read(cell.getValue());
                default -> {}
            }
        }
        return new Reading(row.getKey().toStringUtf8().substring(PREFIX.length()), celsius, device, time);
    }

    @Override
    public Mutation write(Reading reading, long micros) {
        return Mutation.create()
                .setCell(FAMILY, CELSIUS, micros, Json.DOUBLE.write(reading.celsius()))
                .setCell(FAMILY, DEVICE, micros, Json.STRING.write(reading.device()))
                .setCell(FAMILY, TIME, micros, Json.LONG.write(reading.time()));
    }
}
