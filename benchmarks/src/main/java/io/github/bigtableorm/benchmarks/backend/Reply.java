package io.github.bigtableorm.benchmarks.backend;

import com.google.protobuf.ByteString;
import org.jspecify.annotations.Nullable;

/**
 * One step of a response.
 *
 * @param afterNanos counted from the request's arrival, so that late timers do not add up
 * @param message null where the request only waits
 */
record Reply(long afterNanos, @Nullable ByteString message) {}
