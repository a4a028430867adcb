package io.github.bigtableorm.transfer;

import com.google.common.base.Defaults;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.BeanDescription;
import tools.jackson.databind.DeserializationConfig;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.deser.ValueDeserializerModifier;
import tools.jackson.databind.deser.std.DelegatingDeserializer;

/** Gives a primitive that is left out its default. Jackson would refuse it along with one that is null. */
final class AbsentPrimitives extends ValueDeserializerModifier {

    private static final long serialVersionUID = 1;

    @Override
    public ValueDeserializer<?> modifyDeserializer(
            DeserializationConfig config, BeanDescription.Supplier bean, ValueDeserializer<?> deserializer) {
        return bean.getBeanClass().isPrimitive() ? new Defaulting(deserializer, bean.getBeanClass()) : deserializer;
    }

    private static final class Defaulting extends DelegatingDeserializer {

        private final Class<?> type;

        Defaulting(ValueDeserializer<?> delegate, Class<?> type) {
            super(delegate);
            this.type = type;
        }

        @Override
        protected ValueDeserializer<?> newDelegatingInstance(ValueDeserializer<?> delegate) {
            return new Defaulting(delegate, type);
        }

        @Override
        public @Nullable Object getAbsentValue(DeserializationContext context) {
            return Defaults.defaultValue(type);
        }
    }
}
