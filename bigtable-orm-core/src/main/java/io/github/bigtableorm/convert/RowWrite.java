package io.github.bigtableorm.convert;

import com.google.bigtable.v2.Mutation;
import com.google.protobuf.ByteString;
import io.github.bigtableorm.mapping.EntityLayout;
import io.github.bigtableorm.mapping.ServiceLimits;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.InvalidDataAccessApiUsageException;

/** One atomic change to a row, within the service's limits. */
public final class RowWrite {

    /** A mutation's tag and length in a request, at most. */
    private static final int FRAMING_BYTES = 5;

    private final ByteString key;
    private final List<Mutation> mutations;
    private final @Nullable PackedCells packed;
    private final int bytes;

    /** Refuses a write that the service would. The packed cells are set after the mutations. */
    RowWrite(EntityLayout<?> layout, ByteString key, List<Mutation> mutations, @Nullable PackedCells packed) {
        this.key = key;
        this.mutations = mutations;
        this.packed = packed;
        long total = key.size() + (packed == null ? 0L : packed.requestBytes());
        for (Mutation mutation : mutations) {
            total += mutation.getSerializedSize() + FRAMING_BYTES;
        }
        if (size() > ServiceLimits.MUTATIONS || total > ServiceLimits.WRITE_BYTES) {
            throw new InvalidDataAccessApiUsageException(
                    ("Writing %s takes %d mutations and %d bytes, but one write may"
                                    + " have 100,000 mutations and 200 MiB. Spread the data over more rows, or write it in parts"
                                    + " with update.")
                            .formatted(layout.describe(key), size(), total));
        }
        this.bytes = (int) total;
    }

    /** Refuses a write that the service would. */
    public static RowWrite of(EntityLayout<?> layout, ByteString key, List<Mutation> mutations) {
        return new RowWrite(layout, key, mutations, null);
    }

    public ByteString key() {
        return key;
    }

    /** The number of mutations. */
    public int size() {
        return mutations.size() + (packed == null ? 0 : packed.mutationCount());
    }

    /** The size of the key and the mutations in a request, at most. */
    public int bytes() {
        return bytes;
    }

    public List<Mutation> mutations() {
        if (packed == null) {
            return mutations;
        }
        List<Mutation> all = new ArrayList<>(size());
        all.addAll(mutations);
        packed.addMutationsTo(all);
        return all;
    }
}
