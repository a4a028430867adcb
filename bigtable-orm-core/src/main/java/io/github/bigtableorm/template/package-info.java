/**
 * The blocking, CompletableFuture and Reactor faces of the engine. They hold no logic: each method names an operation
 * and a way to run it.
 */
@NullMarked
package io.github.bigtableorm.template;

import org.jspecify.annotations.NullMarked;
