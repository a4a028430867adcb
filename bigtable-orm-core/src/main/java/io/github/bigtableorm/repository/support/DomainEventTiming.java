package io.github.bigtableorm.repository.support;

import com.google.common.collect.Lists;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.aopalliance.intercept.MethodInterceptor;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.data.core.ReactiveWrappers;
import org.springframework.data.repository.core.RepositoryInformation;
import org.springframework.data.repository.core.support.RepositoryProxyPostProcessor;
import org.springframework.util.ObjectUtils;

/**
 * Has an entity's domain events published when its write has succeeded. Spring Data publishes them when the method
 * returns, which a future or a Mono does before the write, and it knows nothing of insert and modify.
 */
record DomainEventTiming(RepositoryProxyPostProcessor springs) implements RepositoryProxyPostProcessor {

    private static final Set<String> OTHER_WRITES = Set.of("insert", "delete", "deleteAll");

    /** Spring Data's interceptor publishes the events of whatever a method of this name is given. */
    interface Events {
        void saveAll(Iterable<?> entities);
    }

    @Override
    public void postProcess(ProxyFactory repository, RepositoryInformation information) {
        ProxyFactory events = new ProxyFactory();
        events.addInterface(Events.class);
        events.setTarget((Events) entities -> {});
        springs.postProcess(events, information);
        if (events.getAdvisorCount() > 0) {
            Events publisher = (Events) events.getProxy(Events.class.getClassLoader());
            repository.addAdvice((MethodInterceptor) call -> intercept(call, information, publisher));
        }
    }

    @SuppressWarnings("unchecked")
    private static @Nullable Object intercept(MethodInvocation call, RepositoryInformation information, Events events)
            throws Throwable {
        Method method = call.getMethod();
        @Nullable Object[] arguments = call.getArguments();
        List<@Nullable Object> written = Collections.synchronizedList(new ArrayList<>());
        if (method.getName().equals("modify")
                && arguments.length == 2
                && arguments[1] instanceof UnaryOperator<?> given) {
            // Only the last attempt is saved.
            arguments[1] = (UnaryOperator<Object>) loaded -> {
                Object changed = ((UnaryOperator<Object>) given).apply(loaded);
                written.clear();
                written.add(changed);
                return changed;
            };
        } else if (arguments.length != 1
                || !(method.getName().startsWith("save") || OTHER_WRITES.contains(method.getName()))) {
            return call.proceed();
        } else if (ReactiveWrappers.supports(method.getParameterTypes()[0])) {
            return method.isDefault() || information.isCustomMethod(method)
                    ? call.proceed()
                    : ReactiveDomainEvents.inBatches(call, events);
        } else if (arguments[0] instanceof Iterable<?> entities
                && method.getName().contains("All")) {
            written.addAll(Lists.newArrayList(entities));
            arguments[0] = method.getParameterTypes()[0] == Iterable.class ? written : entities;
        } else {
            written.add(arguments[0]);
        }
        return afterSuccess(call.proceed(), result -> {
            boolean foundNothing = method.getName().equals("modify") && ObjectUtils.isEmpty(result);
            events.saveAll(foundNothing ? List.of() : written);
        });
    }

    private static @Nullable Object afterSuccess(@Nullable Object result, Consumer<@Nullable Object> publish) {
        if (result instanceof CompletableFuture<?> write) {
            CompletableFuture<?> published = write.whenComplete((value, error) -> {
                if (error == null) {
                    publish.accept(value);
                }
            });
            // A derived future does not pass its cancellation on by itself.
            published.whenComplete((value, error) -> write.cancel(true));
            return published;
        } else if (result != null && ReactiveWrappers.supports(result.getClass())) {
            return ReactiveDomainEvents.afterSuccess(result, publish);
        }
        publish.accept(result);
        return result;
    }
}
