package io.github.bigtableorm.autoconfigure;

import com.google.cloud.bigtable.emulator.core.EmulatorController;
import com.google.common.net.HostAndPort;
import io.github.bigtableorm.autoconfigure.internal.BigtableSettingsException;
import java.io.IOException;
import java.net.InetAddress;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.springframework.util.StringUtils;

/** Google's emulator as a child process of this JVM, on a free port of the loopback address. */
public final class EmbeddedEmulator implements AutoCloseable {

    private static final Log LOG = LogFactory.getLog(EmbeddedEmulator.class);

    private final EmulatorController controller;
    private final String host;
    private final CompletableFuture<String> exit;

    private EmbeddedEmulator(EmulatorController controller, ProcessHandle process) {
        this.controller = controller;
        this.host = HostAndPort.fromParts(InetAddress.getLoopbackAddress().getHostAddress(), controller.getPort())
                .toString();
        this.exit = process.onExit().thenApply(ended -> {
            // The controller believes that a crashed emulator is still running.
            if (!controller.isRunning()) {
                return "the embedded emulator was stopped.";
            }
            String reason =
                    "the embedded emulator at " + host + " has died, and its data with it. Restart the application.";
            // Ctrl-C reaches the emulator before this JVM's shutdown hooks have run, and that is no error.
            CompletableFuture.delayedExecutor(1, TimeUnit.SECONDS).execute(() -> {
                if (controller.isRunning()) {
                    LOG.error(StringUtils.capitalize(reason));
                }
            });
            return reason;
        });
        LOG.info("Started the embedded Bigtable emulator at " + host + " (process " + process.pid()
                + "). Its data is lost when it stops.");
    }

    /** Starts one. Needs {@code com.google.cloud:google-cloud-bigtable-emulator-core}. */
    public static synchronized EmbeddedEmulator start() {
        // The controller hides its process, so it is recognised as the emulator that was not there before.
        Set<ProcessHandle> earlier = ProcessHandle.current().children().collect(Collectors.toSet());
        try {
            EmulatorController controller = EmulatorController.createBundled();
            controller.start();
            return new EmbeddedEmulator(
                    controller,
                    ProcessHandle.current()
                            .children()
                            .filter(child -> !earlier.contains(child)
                                    && child.info().command().orElse("").contains("cbtemulator"))
                            .findFirst()
                            .orElseThrow(() -> new IOException("its process ended at once")));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("Interrupted while starting the embedded Bigtable emulator", e);
        } catch (IOException | TimeoutException | UnsupportedOperationException e) {
            throw new BigtableSettingsException(
                    "The embedded Bigtable emulator did not start (" + e.getMessage() + ").",
                    "Set java.io.tmpdir to a directory that allows execution and has no space in its path, or set"
                            + " bigtable.emulator.host to an emulator that is running.",
                    e);
        }
    }

    /** Its {@code host:port}. */
    public String host() {
        return host;
    }

    /** Tells the listener why the process has ended, as soon as it has. */
    public void onExit(Consumer<String> listener) {
        exit.thenAccept(listener);
    }

    @Override
    public void close() {
        try {
            controller.stop();
        } catch (IllegalStateException e) {
            LOG.debug("The emulator's own shutdown hook has stopped it", e);
        }
    }
}
