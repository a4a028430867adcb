package io.github.bigtableorm.internal.model;

import io.github.bigtableorm.mapping.Family;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A column family as one entity needs it.
 *
 * @param maxVersions 0 for all
 * @param declaresVersions whether {@code maxVersions} comes from a {@link Family} rather than from the default
 * @param aggregate whether it is an aggregate sum family
 */
public record FamilyLayout(
        String name,
        int maxVersions,
        boolean declaresVersions,
        @Nullable Duration maxAge,
        boolean aggregate) {

    /** The oldest timestamp that is still visible, in microseconds. */
    public long floorMicros(long nowMillis) {
        return maxAge == null ? 0 : Math.max(0, nowMillis - maxAge.toMillis()) * 1000;
    }
}
