package io.github.bigtableorm.testbed;

import io.github.bigtableorm.key.KeyRange;
import io.github.bigtableorm.repository.AsyncBigtableRepository;
import io.github.bigtableorm.testbed.Shop.Accounts;
import io.github.bigtableorm.testbed.Shop.AsyncItems;
import io.github.bigtableorm.testbed.Shop.AsyncNotes;
import io.github.bigtableorm.testbed.Shop.Items;
import io.github.bigtableorm.testbed.Shop.Notes;
import io.github.bigtableorm.testbed.Shop.ReactiveItems;
import io.github.bigtableorm.testbed.Shop.ReactiveNotes;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.stream.Stream;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Presents a repository of any face as its blocking twin, so that one test serves all three. */
public enum Face {
    BLOCKING,
    ASYNC,
    REACTIVE;

    public Items items(Store store) {
        return view(store, Items.class, AsyncItems.class, ReactiveItems.class);
    }

    public Accounts accounts(Store store) {
        return view(store, Accounts.class, Shop.AsyncAccounts.class, Shop.ReactiveAccounts.class);
    }

    public Notes notes(Store store) {
        return view(store, Notes.class, AsyncNotes.class, ReactiveNotes.class);
    }

    private <B> B view(Store store, Class<B> blocking, Class<?> async, Class<?> reactive) {
        if (this == BLOCKING) {
            return store.repository(blocking);
        }
        Class<?> twin = this == ASYNC ? async : reactive;
        Object target = store.repository(twin);
        return blocking.cast(Proxy.newProxyInstance(
                blocking.getClassLoader(), new Class<?>[] {blocking}, (proxy, method, arguments) -> {
                    try {
                        return waitFor(start(twin, target, method, arguments), method.getReturnType());
                    } catch (InvocationTargetException | CompletionException e) {
                        throw e.getCause();
                    }
                }));
    }

    private static Object start(Class<?> twin, Object target, Method method, Object[] arguments)
            throws ReflectiveOperationException {
        boolean stream = method.getName().equals("stream");
        if (stream && target instanceof AsyncBigtableRepository<?, ?> async) {
            List<Object> seen = new ArrayList<>();
            return async.forEach((KeyRange) arguments[0], seen::add)
                    .thenApply(count -> seen.subList(0, count.intValue()));
        }
        return twin.getMethod(stream ? "findAll" : method.getName(), method.getParameterTypes())
                .invoke(target, arguments);
    }

    private static Object waitFor(Object pending, Class<?> wanted) {
        if (pending instanceof Flux<?> flux) {
            return wanted == Stream.class ? flux.toStream() : flux.collectList().block();
        } else if (pending instanceof Mono<?> mono) {
            return wanted == Optional.class ? mono.blockOptional() : mono.block();
        }
        Object value = ((CompletableFuture<?>) pending).join();
        return wanted == Stream.class ? ((List<?>) value).stream() : value;
    }
}
