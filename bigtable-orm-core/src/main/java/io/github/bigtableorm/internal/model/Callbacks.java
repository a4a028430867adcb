package io.github.bigtableorm.internal.model;

import io.github.bigtableorm.convert.AfterLoadCallback;
import io.github.bigtableorm.convert.BeforeConvertCallback;
import io.github.bigtableorm.convert.BeforeSaveCallback;
import io.github.bigtableorm.convert.CallerAware;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.beans.factory.BeanFactoryUtils;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.data.mapping.callback.EntityCallback;
import org.springframework.data.mapping.callback.EntityCallbacks;
import org.springframework.util.function.SingletonSupplier;

/** The entity callbacks in use. Looking for callbacks costs more than mapping a row, so absent kinds are skipped. */
public final class Callbacks {

    private static final List<Class<?>> KINDS =
            List.of(BeforeConvertCallback.class, BeforeSaveCallback.class, AfterLoadCallback.class);

    public static final Callbacks NONE = of(List.of());

    private final EntityCallbacks callbacks;
    private final Supplier<Set<Class<?>>> kinds;
    private final Function<Class<?>, Stream<?>> instances;
    private final Map<Class<?>, List<?>> byType = new ConcurrentHashMap<>();

    private Callbacks(EntityCallbacks callbacks, Predicate<Class<?>> inUse, Function<Class<?>, Stream<?>> instances) {
        this.callbacks = callbacks;
        this.instances = instances;
        this.kinds = SingletonSupplier.of(() -> KINDS.stream().filter(inUse).collect(Collectors.toSet()));
    }

    /** These instances. A lambda does not tell its entity type, so it is offered every entity. */
    public static Callbacks of(List<EntityCallback<?>> callbacks) {
        return new Callbacks(
                EntityCallbacks.create(callbacks.toArray(EntityCallback<?>[]::new)),
                kind -> callbacks.stream().anyMatch(kind::isInstance),
                type -> callbacks.stream().filter(type::isInstance));
    }

    /** The callback beans of a container. */
    public static Callbacks from(ListableBeanFactory beans) {
        return new Callbacks(
                EntityCallbacks.create(beans),
                kind -> BeanFactoryUtils.beanNamesForTypeIncludingAncestors(beans, kind).length > 0,
                type -> beans.getBeanProvider(type).stream());
    }

    /** The instances or beans of a type. */
    @SuppressWarnings("unchecked")
    public <C> List<C> ofType(Class<C> type) {
        List<?> known = byType.get(type);
        if (known == null) {
            // Not computeIfAbsent: creating a bean may come back here.
            known = instances.apply(type).toList();
            byType.put(type, known);
        }
        return (List<C>) known;
    }

    /** What the callbacks need of the thread that calls this, as scopes for {@link #within}. */
    public List<Executor> captureCaller() {
        return ofType(CallerAware.class).stream()
                .map(CallerAware::captureCaller)
                .toList();
    }

    /** Gives the result of a step, run inside all of these scopes, each of which runs a task at once. */
    public static <V> V within(List<Executor> scopes, Supplier<V> step) {
        List<V> result = new ArrayList<>(1);
        scopes.stream()
                .reduce(Runnable::run, (outer, inner) -> task -> outer.execute(() -> inner.execute(task)))
                .execute(() -> result.add(step.get()));
        return result.get(0);
    }

    @SuppressWarnings("rawtypes")
    public boolean has(Class<? extends EntityCallback> kind) {
        return kinds.get().contains(kind);
    }

    @SuppressWarnings("rawtypes")
    public <T> T call(Class<? extends EntityCallback> kind, T entity, String table) {
        return has(kind) ? callbacks.callback(kind, entity, table) : entity;
    }
}
