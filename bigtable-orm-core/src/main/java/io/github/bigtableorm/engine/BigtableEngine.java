package io.github.bigtableorm.engine;

import com.google.cloud.bigtable.data.v2.BigtableDataClient;
import io.github.bigtableorm.internal.operation.Engine;
import io.github.bigtableorm.mapping.BigtableMappingContext;

/**
 * Runs operations on one client. Templates that share an engine share its merging and its limits. It does not own the
 * client: close the engine first, so that accepted writes finish, and then the client.
 */
public final class BigtableEngine implements AutoCloseable {

    static {
        Engine.openWith(engine -> engine.inner);
    }

    private final Engine inner;

    /** An engine with the default mapping and settings. */
    public BigtableEngine(BigtableDataClient client) {
        this(client, new BigtableMappingContext(), EngineSettings.builder().build());
    }

    public BigtableEngine(BigtableDataClient client, BigtableMappingContext mappingContext, EngineSettings settings) {
        this.inner = new Engine(client, mappingContext, settings);
    }

    public BigtableDataClient client() {
        return inner.client();
    }

    public BigtableMappingContext mappingContext() {
        return inner.mappingContext();
    }

    public EngineSettings settings() {
        return inner.settings();
    }

    /** Refuses new calls, ends open streams, and waits up to the shutdown timeout for the other calls to finish. */
    @Override
    public void close() {
        inner.stop("the engine is closed.", settings().shutdownTimeout());
    }
}
