package io.github.bigtableorm.testbed;

import com.google.bigtable.v2.ReadRowsResponse.CellChunk;
import com.google.protobuf.ByteString;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Takes, for one call, the liberties of order and framing that the API allows and the emulator never takes. */
final class Scrambler {

    private static final CellChunk RESET =
            CellChunk.newBuilder().setResetRow(true).build();

    private final Random random;
    private final boolean enabled;

    Scrambler(Random random, boolean enabled) {
        this.random = random;
        this.enabled = enabled;
    }

    <T> List<T> shuffled(Collection<T> items) {
        List<T> copy = new ArrayList<>(items);
        if (enabled) {
            Collections.shuffle(copy, random);
        }
        return copy;
    }

    /** Whether the response being filled ends here. Unscrambled, it ends only where the emulator's does. */
    boolean endsResponse(boolean emulatorEndsIt) {
        return enabled ? random.nextInt(8) == 0 : emulatorEndsIt;
    }

    boolean dropsScanMarker() {
        return enabled && random.nextBoolean();
    }

    /** Re-encodes a row that arrives as the emulator sends it: one fully named chunk a cell. */
    List<CellChunk> wholeRow(List<CellChunk> cells) {
        if (!enabled) {
            return cells;
        }
        List<CellChunk> chunks = new ArrayList<>();
        if (random.nextInt(8) == 0) {
            chunks.addAll(unfinishedRow(cells));
            chunks.add(RESET);
        }
        chunks.addAll(encode(cells));
        int last = chunks.size() - 1;
        chunks.set(last, chunks.get(last).toBuilder().setCommitRow(true).build());
        return chunks;
    }

    /** The start of a row: at least one chunk, perhaps ending inside a value, and never a commit. */
    List<CellChunk> unfinishedRow(List<CellChunk> cells) {
        List<CellChunk> chunks = encode(cells);
        return chunks.subList(0, 1 + random.nextInt(chunks.size()));
    }

    private List<CellChunk> encode(List<CellChunk> cells) {
        // Sorted first, so that the outcome depends on the seed and not on the emulator's order.
        Map<String, List<CellChunk>> families = new TreeMap<>();
        for (CellChunk cell : cells) {
            families.computeIfAbsent(cell.getFamilyName().getValue(), name -> new ArrayList<>())
                    .add(cell);
        }
        List<CellChunk> chunks = new ArrayList<>();
        CellChunk previous = null;
        for (List<CellChunk> family : shuffled(families.values())) {
            for (CellChunk cell : family) {
                split(withoutRepeats(cell, previous), chunks);
                previous = cell;
            }
        }
        return chunks;
    }

    private static CellChunk.Builder withoutRepeats(CellChunk cell, @Nullable CellChunk previous) {
        CellChunk.Builder chunk = cell.toBuilder().clearRowStatus();
        if (previous != null) {
            chunk.clearRowKey();
            if (cell.getFamilyName().equals(previous.getFamilyName())) {
                chunk.clearFamilyName();
                if (cell.getQualifier().equals(previous.getQualifier())) {
                    chunk.clearQualifier();
                }
            }
        }
        return chunk;
    }

    private void split(CellChunk.Builder cell, List<CellChunk> chunks) {
        ByteString value = cell.getValue();
        CellChunk.Builder piece = cell;
        int from = 0;
        while (enabled && value.size() - from > 1 && random.nextInt(3) == 0) {
            int to = random.nextInt(from + 1, value.size());
            // Every piece but the last announces the size of the whole value.
            chunks.add(piece.setValue(value.substring(from, to))
                    .setValueSize(value.size())
                    .build());
            piece = CellChunk.newBuilder();
            from = to;
        }
        chunks.add(piece.setValue(value.substring(from)).build());
    }
}
