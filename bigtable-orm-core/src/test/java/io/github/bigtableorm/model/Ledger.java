package io.github.bigtableorm.model;

import com.google.bigtable.v2.Mutation;
import com.google.protobuf.ByteString;
import io.github.bigtableorm.testbed.AppliedWrite;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What the proxy saw applied in one round. It keeps the spec's two allowances to the writes that earned them. */
final class Ledger {

    private record Millisecond(ByteString key, long micros) {}

    private final Map<String, Integer> applications = new HashMap<>();
    private final Map<Millisecond, Set<String>> levels = new HashMap<>();
    private int tokens;

    /** A number that no other write of the round has. */
    synchronized int nextNumber() {
        return ++tokens;
    }

    String nextToken() {
        return "w" + nextNumber();
    }

    synchronized void record(AppliedWrite write) {
        List<Mutation.SetCell> cells = write.mutations().stream()
                .filter(Mutation::hasSetCell)
                .map(Mutation::getSetCell)
                .toList();
        // A save may carry other writes' tokens in a map that it loaded. Its own is in the note.
        cells.stream()
                .filter(cell -> cell.getValue().startsWith(ByteString.copyFromUtf8("\"w")))
                .max(Comparator.comparing(cell -> isIn(cell, "note")))
                .ifPresent(cell -> applications.merge(cell.getValue().toStringUtf8(), 1, Integer::sum));
        for (Mutation.SetCell cell : cells) {
            if (isIn(cell, "level")) {
                levels.computeIfAbsent(new Millisecond(write.key(), cell.getTimestampMicros()), key -> new HashSet<>())
                        .add(cell.getValue().toStringUtf8());
            }
        }
    }

    synchronized int timesApplied(String token) {
        return applications.getOrDefault('"' + token + '"', 0);
    }

    synchronized boolean sharedItsMillisecond(int level) {
        return levels.values().stream().anyMatch(values -> values.size() > 1 && values.contains(String.valueOf(level)));
    }

    private static boolean isIn(Mutation.SetCell cell, String qualifier) {
        return cell.getColumnQualifier().toStringUtf8().equals(qualifier);
    }
}
