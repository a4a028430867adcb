package io.github.bigtableorm.transfer;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.bigtableorm.internal.column.Snapshot;
import io.github.bigtableorm.internal.operation.Engine;
import io.github.bigtableorm.internal.operation.EntityOperations;
import io.github.bigtableorm.query.RowQuery;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.Locale;
import java.util.stream.Stream;
import org.springframework.dao.DataAccessException;

/**
 * One run of a query into records.
 *
 * @param <T> the entity
 */
record Export<T>(EntityRecords<T> records, Iterator<Snapshot<T>> snapshots, Tally tally) {

    interface Destination {
        void fill(Export<?> export) throws IOException;
    }

    static <T> TransferSummary run(
            Engine engine, RowQuery<T, T> query, Tally tally, Object name, Destination destination) {
        EntityOperations<T> operations = engine.operations(query.entityType());
        try (Stream<Snapshot<T>> snapshots = engine.stream(operations.queries().snapshots(query))) {
            destination.fill(
                    new Export<>(new EntityRecords<>(operations.entity().model()), snapshots.iterator(), tally));
            return tally.report();
        } catch (IOException | DataAccessException e) {
            throw tally.failure(
                    "The export to %s failed after %d records: %s"
                            .formatted(name, tally.summary().records(), e),
                    e);
        }
    }

    void write(OutputStream out, long most) throws IOException {
        for (long i = 0; i < most && snapshots.hasNext(); i++) {
            out.write(records.write(snapshots.next()).getBytes(UTF_8));
            out.write('\n');
            tally.add(1);
        }
        out.flush();
    }

    /** An export of nothing is one empty file, so that it can be imported like any other. */
    void writeParts(Path directory, long recordsPerFile, boolean gzip) throws IOException {
        try (Staging staging = new Staging(directory)) {
            Path parts = staging.createDirectory();
            int number = 0;
            do {
                String name = String.format(Locale.ROOT, "part-%08d.jsonl%s", number++, gzip ? ".gz" : "");
                Staging.write(parts.resolve(name), gzip, out -> write(out, recordsPerFile));
            } while (snapshots.hasNext());
            staging.publish();
        }
    }
}
