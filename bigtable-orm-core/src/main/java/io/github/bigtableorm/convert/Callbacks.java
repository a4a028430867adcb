package io.github.bigtableorm.convert;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.springframework.beans.factory.BeanFactoryUtils;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.data.mapping.callback.EntityCallback;
import org.springframework.data.mapping.callback.EntityCallbacks;
import org.springframework.util.function.SingletonSupplier;

/** The entity callbacks in use. Looking for callbacks costs more than mapping a row, so absent kinds are skipped. */
public final class Callbacks {

    private static final List<Class<?>> KINDS =
            List.of(BeforeConvertCallback.class, BeforeSaveCallback.class, AfterLoadCallback.class);

    public static final Callbacks NONE = of();

    private final EntityCallbacks callbacks;
    private final Supplier<Set<Class<?>>> kinds;

    private final Supplier<List<CallerAware>> callerAware;

    private Callbacks(EntityCallbacks callbacks, Predicate<Class<?>> inUse, Supplier<List<CallerAware>> callerAware) {
        this.callerAware = SingletonSupplier.of(callerAware);
        this.callbacks = callbacks;
        this.kinds = SingletonSupplier.of(() -> KINDS.stream().filter(inUse).collect(Collectors.toSet()));
    }

    /** These instances. A lambda does not tell its entity type, so it is offered every entity. */
    public static Callbacks of(EntityCallback<?>... callbacks) {
        return new Callbacks(
                EntityCallbacks.create(callbacks),
                kind -> Arrays.stream(callbacks).anyMatch(kind::isInstance),
                () -> Arrays.stream(callbacks)
                        .filter(CallerAware.class::isInstance)
                        .map(CallerAware.class::cast)
                        .toList());
    }

    /** The callback beans of a container. */
    public static Callbacks from(ListableBeanFactory beans) {
        return new Callbacks(
                EntityCallbacks.create(beans),
                kind -> BeanFactoryUtils.beanNamesForTypeIncludingAncestors(beans, kind).length > 0,
                () -> beans.getBeanProvider(CallerAware.class).stream().toList());
    }

    /** Runs a task at once, with what the callbacks need of the thread that calls this. */
    Executor captureCaller() {
        return callerAware.get().stream()
                .map(CallerAware::captureCaller)
                .reduce(Runnable::run, (outer, inner) -> task -> outer.execute(() -> inner.execute(task)));
    }

    @SuppressWarnings("rawtypes")
    boolean has(Class<? extends EntityCallback> kind) {
        return kinds.get().contains(kind);
    }

    @SuppressWarnings("rawtypes")
    <T> T call(Class<? extends EntityCallback> kind, T entity, String table) {
        return has(kind) ? callbacks.callback(kind, entity, table) : entity;
    }
}
