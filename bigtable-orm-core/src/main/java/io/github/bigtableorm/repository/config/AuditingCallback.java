package io.github.bigtableorm.repository.config;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Defaults;
import io.github.bigtableorm.convert.BeforeConvertCallback;
import io.github.bigtableorm.convert.CallerAware;
import io.github.bigtableorm.internal.write.UpdateAuditor;
import io.github.bigtableorm.mapping.BigtableMappingContext;
import io.github.bigtableorm.mapping.BigtablePersistentProperty;
import java.lang.annotation.Annotation;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.TemporalAccessor;
import java.util.Date;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.core.Ordered;
import org.springframework.data.annotation.CreatedBy;
import org.springframework.data.annotation.CreatedDate;
import org.springframework.data.annotation.LastModifiedBy;
import org.springframework.data.annotation.LastModifiedDate;
import org.springframework.data.auditing.CurrentDateTimeProvider;
import org.springframework.data.auditing.DateTimeProvider;
import org.springframework.data.auditing.IsNewAwareAuditingHandler;
import org.springframework.data.domain.AuditorAware;
import org.springframework.data.mapping.PersistentEntity;
import org.springframework.data.mapping.PersistentPropertyAccessor;
import org.springframework.data.mapping.context.PersistentEntities;
import org.springframework.format.support.DefaultFormattingConversionService;
import org.springframework.util.ClassUtils;
import org.springframework.util.function.SingletonSupplier;

/** Marks an entity as created or modified. Its order is 100, as in other stores, so unordered callbacks follow it. */
final class AuditingCallback implements BeforeConvertCallback<Object>, CallerAware, UpdateAuditor, Ordered {

    private static final DefaultFormattingConversionService TIMES = new DefaultFormattingConversionService();

    private final BigtableMappingContext mapping = new BigtableMappingContext();
    private final Handler handler;

    AuditingCallback(Handler handler) {
        this.handler = handler;
    }

    @Override
    public Object onBeforeConvert(Object entity, String table) {
        PersistentEntity<?, BigtablePersistentProperty> type = mapping.getRequiredPersistentEntity(entity.getClass());
        // A row from before the entity had a @Version passes for new, but may already say when and by whom it was made.
        Map<BigtablePersistentProperty, Object> kept = new HashMap<>();
        if (type.hasVersionProperty() && type.isNew(entity)) {
            for (Class<? extends Annotation> mark : List.of(CreatedDate.class, CreatedBy.class)) {
                for (BigtablePersistentProperty created : type.getPersistentProperties(mark)) {
                    Object value = type.getPropertyAccessor(entity).getProperty(created);
                    if (value != null && !value.equals(Defaults.defaultValue(created.getType()))) {
                        kept.put(created, value);
                    }
                }
            }
        }
        PersistentPropertyAccessor<Object> audited = type.getPropertyAccessor(handler.markAudited(entity));
        kept.forEach(audited::setProperty);
        return audited.getBean();
    }

    @Override
    public Marks marks(Class<?> entity) {
        PersistentEntity<?, BigtablePersistentProperty> type = mapping.getRequiredPersistentEntity(entity);
        Supplier<Optional<?>> who = SingletonSupplier.of(handler::currentAuditor);
        Supplier<Optional<TemporalAccessor>> when = SingletonSupplier.of(handler::now);
        BiFunction<Class<? extends Annotation>, Class<? extends Annotation>, Map<String, Object>> values =
                (by, date) -> {
                    Map<String, Object> marks = new HashMap<>();
                    type.getPersistentProperties(by)
                            .forEach(each -> who.get().ifPresent(auditor -> marks.put(each.getName(), auditor)));
                    type.getPersistentProperties(date)
                            .forEach(each ->
                                    when.get().ifPresent(now -> marks.put(each.getName(), as(each.getType(), now))));
                    return marks;
                };
        return new Marks(
                values.apply(CreatedBy.class, CreatedDate.class),
                values.apply(LastModifiedBy.class, LastModifiedDate.class));
    }

    /** Spring Data converts a time only while it sets it on an entity, and an update has none. */
    private static Object as(Class<?> type, TemporalAccessor time) {
        if (type.isInstance(time)) {
            return time;
        }
        ZonedDateTime zoned = time instanceof LocalDateTime local
                ? local.atZone(ZoneId.systemDefault())
                : Instant.from(time).atZone(ZoneId.systemDefault());
        if (ClassUtils.resolvePrimitiveIfNecessary(type) == Long.class) {
            return zoned.toInstant().toEpochMilli();
        }
        return type == Date.class ? Date.from(zoned.toInstant()) : requireNonNull(TIMES.convert(zoned, type));
    }

    @Override
    public Executor captureCaller() {
        return handler.actingAs(handler.currentAuditor());
    }

    @Override
    public int getOrder() {
        return 100;
    }

    /** Auditing reads annotations alone, so a mapping context of its own serves the entities of every instance. */
    static final class Handler extends IsNewAwareAuditingHandler {

        @SuppressWarnings("ThreadLocalUsage") // Each application context has an auditor of its own.
        private final ThreadLocal<@Nullable Optional<?>> captured = new ThreadLocal<>();

        private AuditorAware<?> auditors;
        private DateTimeProvider clock = CurrentDateTimeProvider.INSTANCE;
        private boolean setsDates = true;

        /** The beans are the defaults. They come this way because AOT processing drops the autowiring of setters. */
        Handler(ObjectProvider<AuditorAware<?>> auditorBeans, ObjectProvider<DateTimeProvider> clockBeans) {
            super(PersistentEntities.of(new BigtableMappingContext()));
            Supplier<AuditorAware<?>> auditorBean =
                    SingletonSupplier.of(() -> auditorBeans.getIfAvailable(() -> Optional::empty));
            this.auditors = () -> auditorBean.get().getCurrentAuditor().map(auditor -> auditor);
            super.setAuditorAware((AuditorAware<Object>) () -> currentAuditor().map(auditor -> auditor));
            Supplier<DateTimeProvider> clockBean =
                    SingletonSupplier.of(() -> clockBeans.getIfAvailable(() -> CurrentDateTimeProvider.INSTANCE));
            setDateTimeProvider(() -> clockBean.get().getNow());
        }

        @Override
        public void setDateTimeProvider(@Nullable DateTimeProvider clock) {
            super.setDateTimeProvider(clock);
            this.clock = clock != null ? clock : CurrentDateTimeProvider.INSTANCE;
        }

        @Override
        public void setDateTimeForNow(boolean setsDates) {
            super.setDateTimeForNow(setsDates);
            this.setsDates = setsDates;
        }

        private Optional<TemporalAccessor> now() {
            return setsDates ? clock.getNow() : Optional.empty();
        }

        @Override
        public void setAuditorAware(@Nullable AuditorAware<?> auditors) {
            this.auditors = auditors != null ? auditors : Optional::empty;
        }

        /** Runs each save at once, on behalf of the given auditor. */
        Executor actingAs(Optional<?> auditor) {
            return save -> {
                Optional<?> outer = captured.get();
                captured.set(auditor);
                try {
                    save.run();
                } finally {
                    captured.set(outer);
                }
            };
        }

        private Optional<?> currentAuditor() {
            return Objects.requireNonNullElseGet(captured.get(), auditors::getCurrentAuditor);
        }
    }
}
