package io.github.bigtableorm.test;

import io.github.bigtableorm.autoconfigure.BigtableConnectionDetails;
import io.github.bigtableorm.autoconfigure.EmbeddedEmulator;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.springframework.util.function.SingletonSupplier;

/** An instance in the one emulator of this JVM, which starts on first use and stops with the JVM. */
record EmulatorConnection(String instance) implements BigtableConnectionDetails {

    private static final Supplier<EmbeddedEmulator> EMULATOR = SingletonSupplier.of(EmbeddedEmulator::start);
    private static final AtomicInteger INSTANCES = new AtomicInteger();

    /**
     * One that nothing else uses. Its tables are created whole, whereas adding a family to another context's table
     * would switch on the emulator's garbage collection for every table.
     */
    static EmulatorConnection fresh() {
        return new EmulatorConnection("test-" + INSTANCES.incrementAndGet());
    }

    @Override
    public String getProjectId() {
        return "test";
    }

    @Override
    public String getInstanceId() {
        return instance;
    }

    @Override
    public String getEmulatorHost() {
        return getEmbeddedEmulator().host();
    }

    @Override
    public EmbeddedEmulator getEmbeddedEmulator() {
        return EMULATOR.get();
    }
}
