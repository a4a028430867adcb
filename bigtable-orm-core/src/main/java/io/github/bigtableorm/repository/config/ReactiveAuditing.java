package io.github.bigtableorm.repository.config;

import io.github.bigtableorm.template.ReactiveCallerAware;
import java.util.Optional;
import java.util.concurrent.Executor;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.data.domain.ReactiveAuditorAware;
import org.springframework.util.function.SingletonSupplier;
import reactor.core.publisher.Mono;

/** Has reactive saves take their auditor from the {@link ReactiveAuditorAware} bean, if there is one and it knows. */
final class ReactiveAuditing implements ReactiveCallerAware {

    private final AuditingCallback.Handler handler;
    private final SingletonSupplier<ReactiveAuditorAware<?>> auditors;

    ReactiveAuditing(AuditingCallback.Handler handler, ObjectProvider<ReactiveAuditorAware<?>> beans) {
        this.handler = handler;
        this.auditors = SingletonSupplier.of(() -> beans.getIfAvailable(() -> Mono::empty));
    }

    @Override
    public Mono<Executor> captureSubscriber() {
        return auditors.obtain().getCurrentAuditor().map(auditor -> handler.actingAs(Optional.of(auditor)));
    }
}
