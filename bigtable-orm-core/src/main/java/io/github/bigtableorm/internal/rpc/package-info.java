/** Requests to one table, in the client's terms, and their errors. What runs here runs on network threads, so it never blocks or calls user code. */
@NullMarked
package io.github.bigtableorm.internal.rpc;

import org.jspecify.annotations.NullMarked;
