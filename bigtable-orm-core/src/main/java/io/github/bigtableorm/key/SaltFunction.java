package io.github.bigtableorm.key;

import java.util.List;

/** Chooses the bucket of a {@link Salted} key. The result is stored, so it must never change. */
@FunctionalInterface
public interface SaltFunction {

    /**
     * Returns a bucket from 0 to {@code buckets - 1}.
     *
     * @param parts the values of the hashed parts
     * @param encoded their stored bytes, end to end with no constants
     */
    int bucket(List<Object> parts, byte[] encoded, int buckets);
}
