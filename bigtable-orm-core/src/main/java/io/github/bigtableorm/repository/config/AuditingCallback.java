package io.github.bigtableorm.repository.config;

import io.github.bigtableorm.convert.BeforeConvertCallback;
import io.github.bigtableorm.mapping.BigtableMappingContext;
import org.springframework.core.Ordered;
import org.springframework.data.auditing.IsNewAwareAuditingHandler;
import org.springframework.data.mapping.context.PersistentEntities;

/** Marks an entity as created or modified. Its order is 100, as in other stores, so unordered callbacks follow it. */
final class AuditingCallback implements BeforeConvertCallback<Object>, Ordered {

    private final IsNewAwareAuditingHandler handler;

    AuditingCallback(IsNewAwareAuditingHandler handler) {
        this.handler = handler;
    }

    @Override
    public Object onBeforeConvert(Object entity, String table) {
        return handler.markAudited(entity);
    }

    @Override
    public int getOrder() {
        return 100;
    }

    /** Auditing reads annotations alone, so a mapping context of its own serves the entities of every instance. */
    static final class Handler extends IsNewAwareAuditingHandler {
        Handler() {
            super(PersistentEntities.of(new BigtableMappingContext()));
        }
    }
}
