package io.github.bigtableorm.testbed;

import com.google.bigtable.v2.ReadRowsResponse;
import com.google.bigtable.v2.ReadRowsResponse.CellChunk;
import io.grpc.Status;
import java.util.Iterator;
import java.util.List;

/** Carries one ReadRows stream from the emulator, which sends one row a response, to the client. */
final class RowRelay {

    // Keeps the packing of large rows from growing the proxy's memory.
    private static final int FULL_RESPONSE_BYTES = 1 << 20;

    private final Exchange<ReadRowsResponse> exchange;
    private final Scrambler scrambler;
    private final ReadRowsResponse.Builder pending = ReadRowsResponse.newBuilder();
    private int pendingBytes;
    private int rows;

    RowRelay(Exchange<ReadRowsResponse> exchange) {
        this.exchange = exchange;
        this.scrambler = exchange.scrambler();
    }

    void relay(Iterator<ReadRowsResponse> emulator) {
        try {
            emulator.forEachRemaining(this::accept);
        } finally {
            // Whatever preceded a failure must reach the client before the failure does.
            flush();
        }
        exchange.applied();
    }

    private void accept(ReadRowsResponse response) {
        if (response.getChunksCount() > 0) {
            row(response.getChunksList());
        } else if (response.hasRequestStats() || !scrambler.dropsScanMarker()) {
            // A scan marker is valid only between rows.
            flush();
            exchange.call().send(response);
        }
    }

    private void row(List<CellChunk> cells) {
        exchange.failIfRejected(cells.get(0).getRowKey());
        if (exchange.script().takeCut(rows) || exchange.chance().strikesAt(FaultKind.STREAM_CUT, rows)) {
            append(scrambler.unfinishedRow(cells));
            throw Status.UNAVAILABLE.withDescription("stream cut inside a row").asRuntimeException();
        }
        append(scrambler.wholeRow(cells));
        rows++;
    }

    private void append(List<CellChunk> chunks) {
        for (CellChunk chunk : chunks) {
            pending.addChunks(chunk);
            pendingBytes += chunk.getSerializedSize();
            if (scrambler.endsResponse(chunk.getCommitRow()) || pendingBytes >= FULL_RESPONSE_BYTES) {
                flush();
            }
        }
    }

    private void flush() {
        if (pending.getChunksCount() > 0) {
            ReadRowsResponse response = pending.build();
            pending.clear();
            pendingBytes = 0;
            exchange.call().send(response);
        }
    }
}
