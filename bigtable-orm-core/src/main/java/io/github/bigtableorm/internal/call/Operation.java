package io.github.bigtableorm.internal.call;

import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/**
 * Something to do that has one result, as a value: the faces differ only in how they have the engine run it.
 *
 * @param name for messages and observations
 * @param body starts on the caller's thread; each later step runs on the call's own lane, never on a gRPC thread
 * @param <R> the result
 */
public record Operation<R>(String name, EntityBinding<?> entity, Function<Call, CompletableFuture<R>> body) {

    public Operation<R> named(String newName) {
        return new Operation<>(newName, entity, body);
    }

    public <V> Operation<V> map(Function<? super R, ? extends V> mapping) {
        return new Operation<>(name, entity, call -> body.apply(call).thenApply(mapping));
    }
}
