package io.github.bigtableorm.transfer;

import static java.util.Objects.requireNonNull;

import com.google.protobuf.ByteString;
import io.github.bigtableorm.engine.BulkWriteException;
import io.github.bigtableorm.internal.column.Snapshot;
import io.github.bigtableorm.internal.operation.Engine;
import io.github.bigtableorm.internal.operation.EntityOperations;
import io.github.bigtableorm.internal.operation.Saves.Restorable;
import io.github.bigtableorm.internal.row.RowEdit;
import io.github.bigtableorm.internal.rpc.Futures;
import io.github.bigtableorm.internal.write.EncodedEntity;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.stream.Collectors;

/**
 * Stores records. One batch is filled while another is sent, and never two are sent at once, so that a later record
 * always lands after an earlier one with the same id.
 *
 * @param <T> the entity
 */
final class TableSink<T> implements RecordSink {

    /** Roughly the heap that a batch may take. */
    private static final long BATCH_BYTES = 12 << 20;

    private final Engine engine;
    private final EntityOperations<T> operations;
    private final EntityRecords<T> records;
    private final String table;
    private final Tally tally;
    private List<Item<T>> filling = new ArrayList<>();
    private long fillingBytes;
    private List<Item<T>> sent = List.of();
    private CompletableFuture<?> outcome = Futures.DONE;

    private record Item<T>(Restorable<T> entity, String source, long line) {}

    TableSink(Engine engine, Class<T> type, Tally tally) {
        this.engine = engine;
        this.operations = engine.operations(type);
        this.records = new EntityRecords<>(operations.entity().model());
        this.table = engine.tableOf(operations.entity().model());
        this.tally = tally;
    }

    @Override
    public Runnable prepare(RecordParser record, String source, long line) {
        Snapshot<T> snapshot = records.read(record);
        records.requireStableId(snapshot.entity());
        EncodedEntity<T> encoded = operations.entity().writer().restore(table, List.of(snapshot));
        RowEdit write = encoded.edit();
        write.pack();
        return () -> {
            filling.add(new Item<>(new Restorable<>(snapshot, encoded), source, line));
            fillingBytes += 512 + 3L * write.bytes() + 128L * write.size();
            if (fillingBytes >= BATCH_BYTES) {
                send();
            }
        };
    }

    @Override
    public void flush() {
        send();
        settle();
    }

    @Override
    public String progress(long count) {
        return "records imported before it: " + count + "; none after it";
    }

    private void send() {
        List<Item<T>> batch = filling;
        filling = new ArrayList<>();
        fillingBytes = 0;
        settle();
        if (!batch.isEmpty()) {
            outcome = engine.submit(operations
                    .saves()
                    .restoreAll(batch.stream().map(Item::entity).toList()));
            sent = batch;
        }
    }

    private void settle() {
        List<Item<T>> batch = sent;
        CompletableFuture<?> pending = outcome;
        sent = List.of();
        outcome = Futures.DONE;
        try {
            pending.get();
        } catch (InterruptedException e) {
            pending.cancel(true);
            Thread.currentThread().interrupt();
            throw failure(batch, e);
        } catch (ExecutionException e) {
            throw failure(batch, requireNonNull(e.getCause()));
        }
        tally.add(batch.size());
    }

    private TransferException failure(List<Item<T>> batch, Throwable cause) {
        List<Item<T>> failed = batch;
        if (cause instanceof BulkWriteException bulk) {
            Set<ByteString> keys = bulk.getFailures().stream()
                    .map(each -> operations.entity().model().rowKey(each.id()))
                    .collect(Collectors.toSet());
            failed = batch.stream()
                    .filter(item ->
                            keys.contains(item.entity.encoded().edit().row().key()))
                    .toList();
            tally.add(batch.size() - failed.size());
        }
        return tally.failure(
                "%s, line %d: the record may not have been stored (records imported: %d, all before it among them). Import again once this is mended: %s"
                        .formatted(
                                failed.get(0).source,
                                failed.get(0).line,
                                tally.summary().records(),
                                cause),
                cause);
    }
}
