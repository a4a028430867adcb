package io.github.bigtableorm.benchmarks.baseline;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.cloud.bigtable.data.v2.models.Mutation;
import com.google.cloud.bigtable.data.v2.models.Query;
import com.google.cloud.bigtable.data.v2.models.Row;
import com.google.protobuf.ByteString;
import io.github.bigtableorm.benchmarks.model.Event;
import java.util.Comparator;
import java.util.List;
import java.util.zip.CRC32;

/** The entity with salted keys, by hand. */
public final class EventMapper implements RowMapper<Event> {

    private static final ByteString MESSAGE = ByteString.copyFromUtf8("message");
    private static final int PREFIX_LENGTH = key(0, "").length();

    /** One request for the range in every bucket, sorted afterwards. */
    public static List<Event> findBetween(Dao<Event> dao, String from, String before) {
        Query query = dao.query();
        for (int bucket = 0; bucket < Event.BUCKETS; bucket++) {
            query.range(key(bucket, from), key(bucket, before));
        }
        List<Event> events = dao.list(query);
        events.sort(Comparator.comparing(Event::id));
        return events;
    }

    private static String key(long bucket, String id) {
        return bucket + "#event#" + id;
    }

    @Override
    public String key(String id) {
        CRC32 crc = new CRC32();
        crc.update(id.getBytes(UTF_8));
        return key(crc.getValue() % Event.BUCKETS, id);
    }

    @Override
    public String table() {
        return "events";
    }

    @Override
    public String id(Event event) {
        return event.id();
    }

    @Override
    public Event read(Row row) {
        return new Event(
                row.getKey().toStringUtf8().substring(PREFIX_LENGTH),
                Json.STRING.read(row.getCells(FAMILY, MESSAGE).get(0).getValue()));
    }

    @Override
    public Mutation write(Event event, long micros) {
        return Mutation.create().setCell(FAMILY, MESSAGE, micros, Json.STRING.write(event.message()));
    }
}
