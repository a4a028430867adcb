/**
 * Runs operations against the client, as one result or as a stream with demand and cancellation. It merges concurrent
 * requests, keeps deadlines, observes each call and translates its errors, once for all three faces.
 */
@NullMarked
package io.github.bigtableorm.engine;

import org.jspecify.annotations.NullMarked;
