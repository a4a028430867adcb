package io.github.bigtableorm.benchmarks.backend;

import com.google.cloud.bigtable.emulator.core.EmulatorController;
import io.grpc.Server;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.logging.Level;
import java.util.logging.Logger;

/** The child process. It prints a port for each {@link Backend}, and ends with its input, so never outlives its parent. */
final class ServerMain {

    private ServerMain() {}

    @SuppressWarnings("AddressSelection") // The host is a literal address.
    public static void main(String[] args) throws Exception {
        Logger.getLogger("").setLevel(Level.WARNING);
        EmulatorController emulator = EmulatorController.createBundled();
        emulator.start();
        try {
            ReplayService service = new ReplayService();
            Server replay = NettyServerBuilder.forAddress(new InetSocketAddress(Servers.HOST, 0))
                    .directExecutor()
                    .maxInboundMessageSize(256 << 20)
                    .addService(service.data())
                    .addService(service.admin())
                    .build()
                    .start();
            int delayed = DelayProxy.start(replay.getPort(), Duration.ofMillis(5));
            System.out.println(emulator.getPort() + " " + replay.getPort() + " " + delayed);
            System.in.transferTo(OutputStream.nullOutputStream());
        } finally {
            emulator.stop();
        }
        System.exit(0);
    }
}
