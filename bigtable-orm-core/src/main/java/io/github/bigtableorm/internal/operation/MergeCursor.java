package io.github.bigtableorm.internal.operation;

import com.google.protobuf.ByteString;
import io.github.bigtableorm.internal.call.Cursor;
import io.github.bigtableorm.internal.row.StoredRow;
import io.github.bigtableorm.internal.rpc.Futures;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.concurrent.CompletableFuture;

/** The rows of several salt buckets, in the order of their unsalted keys. */
final class MergeCursor implements Cursor<StoredRow> {

    private final PriorityQueue<Bucket> ready;
    private List<Bucket> drained = new ArrayList<>();

    private static final class Bucket {
        final Cursor<StoredRow> cursor;
        final int saltLength;
        final Deque<StoredRow> rows = new ArrayDeque<>();
        byte[] head = {};

        Bucket(Cursor<StoredRow> cursor, int saltLength) {
            this.cursor = cursor;
            this.saltLength = saltLength;
        }
    }

    /** Takes each bucket's cursor by its salt. */
    MergeCursor(Map<ByteString, Cursor<StoredRow>> buckets, boolean reversed) {
        Comparator<Bucket> order = (one, other) -> Arrays.compareUnsigned(
                one.head, one.saltLength, one.head.length, other.head, other.saltLength, other.head.length);
        this.ready = new PriorityQueue<>(reversed ? order.reversed() : order);
        buckets.forEach((salt, cursor) -> drained.add(new Bucket(cursor, salt.size())));
    }

    /** A row can be given only while every bucket that has not ended has one in hand. */
    @Override
    public CompletableFuture<List<StoredRow>> next() {
        List<Bucket> refilling = drained;
        drained = new ArrayList<>();
        return Futures.pipeline(
                        refilling.iterator(),
                        refilling.size(),
                        bucket -> bucket.cursor.next().thenAccept(rows -> {
                            bucket.rows.addAll(rows);
                            if (!rows.isEmpty()) {
                                enqueue(bucket);
                            }
                        }))
                .thenApply(refilled -> {
                    List<StoredRow> merged = new ArrayList<>();
                    while (drained.isEmpty() && !ready.isEmpty()) {
                        Bucket first = ready.remove();
                        merged.add(first.rows.removeFirst());
                        if (first.rows.isEmpty()) {
                            drained.add(first);
                        } else {
                            enqueue(first);
                        }
                    }
                    return merged;
                });
    }

    private void enqueue(Bucket bucket) {
        bucket.head = bucket.rows.getFirst().key().toByteArray();
        ready.add(bucket);
    }
}
