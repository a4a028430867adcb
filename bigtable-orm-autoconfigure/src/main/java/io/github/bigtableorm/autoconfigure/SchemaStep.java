package io.github.bigtableorm.autoconfigure;

import io.github.bigtableorm.autoconfigure.BigtableProperties.Schema.Action;
import io.github.bigtableorm.mapping.BigtableMappingContext;
import io.github.bigtableorm.schema.SchemaManager;
import org.springframework.beans.factory.InitializingBean;
import org.springframework.beans.factory.ObjectProvider;

/** Applies {@code bigtable.schema.action} to all known entities. */
record SchemaStep(Action action, BigtableMappingContext mapping, ObjectProvider<SchemaManager> manager)
        implements InitializingBean {

    @Override
    public void afterPropertiesSet() {
        if (action == Action.CREATE) {
            manager.getObject().create(mapping.layouts());
        } else if (action == Action.VALIDATE) {
            manager.getObject().validate(mapping.layouts());
        }
    }
}
