package io.github.bigtableorm.template;

import io.github.bigtableorm.convert.CallerAware;
import java.util.concurrent.Executor;
import reactor.core.publisher.Mono;

/** As {@link CallerAware}, for a save callback that reads something of a Reactor subscriber's context. */
public interface ReactiveCallerAware {

    /**
     * Subscribed to before each reactive save, in the context of its subscriber. The result, if any, must run each task
     * at once, with what was captured in place.
     */
    Mono<Executor> captureSubscriber();
}
