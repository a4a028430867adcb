package io.github.bigtableorm.internal.codec;

import org.jspecify.annotations.Nullable;
import tools.jackson.databind.cfg.MapperConfig;
import tools.jackson.databind.introspect.AccessorNamingStrategy;
import tools.jackson.databind.introspect.AnnotatedClass;
import tools.jackson.databind.introspect.DefaultAccessorNamingStrategy;

/** Jackson 2's property names: {@code getURL()} is "url", {@code getXCoord()} "xcoord", {@code getaValue()} "aValue". */
final class Jackson2Names extends DefaultAccessorNamingStrategy {

    private Jackson2Names(MapperConfig<?> config, AnnotatedClass type) {
        super(config, type, "set", "get", "is", null);
    }

    @Override
    protected @Nullable String stdManglePropertyName(String methodName, int prefixLength) {
        char[] name = methodName.substring(prefixLength).toCharArray();
        for (int i = 0; i < name.length && Character.isUpperCase(name[i]); i++) {
            name[i] = Character.toLowerCase(name[i]);
        }
        return name.length == 0 ? null : new String(name);
    }

    static final class Provider extends DefaultAccessorNamingStrategy.Provider {
        @Override
        public AccessorNamingStrategy forPOJO(MapperConfig<?> config, AnnotatedClass type) {
            return new Jackson2Names(config, type);
        }
    }
}
