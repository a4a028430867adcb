package io.github.bigtableorm.testbed;

import com.google.bigtable.v2.ReadRowsResponse;
import com.google.protobuf.Message;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** What passed through the proxy. Events are noted before the client can see them, so tests need not wait. */
final class Recorder {

    private final List<Message> requests = new ArrayList<>();
    private final List<String> violations = new ArrayList<>();
    private final Map<FaultKind, Long> faults = new EnumMap<>(FaultKind.class);
    private boolean keepRequests = true;
    private long bytesSent;
    private long rowsSent;
    private int cancelledCalls;
    private int openCalls;

    synchronized void keepRequests(boolean keep) {
        keepRequests = keep;
    }

    synchronized void opened(Message request) {
        openCalls++;
        if (keepRequests) {
            requests.add(request);
        }
    }

    synchronized void closed() {
        openCalls--;
    }

    synchronized void cancelled() {
        cancelledCalls++;
    }

    synchronized void violated(String violation) {
        violations.add(violation);
    }

    synchronized void injected(FaultKind kind) {
        faults.merge(kind, 1L, Long::sum);
    }

    synchronized void sent(ReadRowsResponse response) {
        bytesSent += response.getSerializedSize();
        for (ReadRowsResponse.CellChunk chunk : response.getChunksList()) {
            if (chunk.getCommitRow()) {
                rowsSent++;
            }
        }
    }

    synchronized void reset() {
        // openCalls is left alone: calls in flight will still close.
        requests.clear();
        violations.clear();
        faults.clear();
        bytesSent = 0;
        rowsSent = 0;
        cancelledCalls = 0;
    }

    synchronized List<Message> requests() {
        return List.copyOf(requests);
    }

    synchronized List<String> violations() {
        return List.copyOf(violations);
    }

    synchronized Map<FaultKind, Long> faultCounts() {
        Map<FaultKind, Long> counts = new EnumMap<>(FaultKind.class);
        for (FaultKind kind : FaultKind.values()) {
            counts.put(kind, faults.getOrDefault(kind, 0L));
        }
        return counts;
    }

    synchronized long bytesSent() {
        return bytesSent;
    }

    synchronized long rowsSent() {
        return rowsSent;
    }

    synchronized int cancelledCalls() {
        return cancelledCalls;
    }

    synchronized int openCalls() {
        return openCalls;
    }
}
