package io.github.bigtableorm.convert;

import com.google.bigtable.v2.Mutation;
import com.google.protobuf.ByteString;
import io.github.bigtableorm.mapping.EntityLayout;
import io.github.bigtableorm.mapping.ServiceLimits;
import java.util.List;
import org.springframework.dao.InvalidDataAccessApiUsageException;

/**
 * One atomic change to a row, within the service's limits.
 *
 * @param bytes the size of the key and the mutations in a request
 */
public record RowWrite(ByteString key, List<Mutation> mutations, int bytes) {

    /** A mutation's tag and length in a request, at most. */
    private static final int FRAMING_BYTES = 5;

    /** Refuses a write that the service would. */
    public static RowWrite of(EntityLayout<?> layout, ByteString key, List<Mutation> mutations) {
        long bytes = key.size();
        for (Mutation mutation : mutations) {
            bytes += mutation.getSerializedSize() + FRAMING_BYTES;
        }
        if (mutations.size() > ServiceLimits.MUTATIONS || bytes > ServiceLimits.WRITE_BYTES) {
            throw new InvalidDataAccessApiUsageException(
                    ("Writing %s takes %d mutations and %d bytes, but one write may"
                                    + " have 100,000 mutations and 200 MiB. Spread the data over more rows, or write it in parts"
                                    + " with update.")
                            .formatted(layout.describe(key), mutations.size(), bytes));
        }
        return new RowWrite(key, mutations, (int) bytes);
    }
}
