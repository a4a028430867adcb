package io.github.bigtableorm.repository.config;

import java.util.List;
import java.util.function.Consumer;
import org.springframework.data.domain.ManagedTypes;

/**
 * The entities of a mapping context. As a bean named {@code bigtableManagedTypes}, it is computed once by ahead-of-time
 * processing, whose generated code calls {@link #from}.
 */
public final class BigtableManagedTypes implements ManagedTypes {

    private final List<Class<?>> types;

    private BigtableManagedTypes(ManagedTypes types) {
        // Generated code passes a stream, which can be read only once.
        this.types = types.toList();
    }

    public static BigtableManagedTypes from(ManagedTypes types) {
        return new BigtableManagedTypes(types);
    }

    @Override
    public void forEach(Consumer<Class<?>> action) {
        types.forEach(action);
    }
}
