package io.github.bigtableorm.test;

import io.github.bigtableorm.autoconfigure.EngineSettingsCustomizer;
import io.github.bigtableorm.codec.CellCodec;
import io.github.bigtableorm.codec.JsonMapperCustomizer;
import io.github.bigtableorm.key.KeyPartCodec;
import io.github.bigtableorm.key.SaltFunction;
import io.github.bigtableorm.mapping.RowPatch;
import java.util.Set;
import org.springframework.boot.test.context.filter.annotation.StandardAnnotationCustomizableTypeExcludeFilter;
import org.springframework.data.auditing.DateTimeProvider;
import org.springframework.data.domain.AuditorAware;
import org.springframework.data.domain.ReactiveAuditorAware;
import org.springframework.data.mapping.callback.EntityCallback;

/** Lets only the components that take part in mapping into a {@link DataBigtableTest}. */
final class DataBigtableTypeExcludeFilter extends StandardAnnotationCustomizableTypeExcludeFilter<DataBigtableTest> {

    DataBigtableTypeExcludeFilter(Class<?> testClass) {
        super(testClass);
    }

    @Override
    protected Set<Class<?>> getKnownIncludes() {
        return Set.of(
                RowPatch.class,
                CellCodec.class,
                KeyPartCodec.class,
                SaltFunction.class,
                JsonMapperCustomizer.class,
                EngineSettingsCustomizer.class,
                EntityCallback.class,
                AuditorAware.class,
                ReactiveAuditorAware.class,
                DateTimeProvider.class);
    }
}
