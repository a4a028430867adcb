package io.github.bigtableorm.benchmarks.backend;

import com.google.cloud.bigtable.emulator.core.EmulatorController;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.ConcurrentHashMap;
import java.util.logging.Level;
import java.util.logging.Logger;

/** The child process. It prints a port for each {@link Backend}, and ends with its input, so never outlives its parent. */
final class ServerMain {

    private ServerMain() {}

    public static void main(String[] args) throws Exception {
        Logger.getLogger("").setLevel(Level.WARNING);
        EmulatorController emulator = EmulatorController.createBundled();
        emulator.start();
        try {
            Map<String, ReplayTable> tables = new ConcurrentHashMap<>();
            StringJoiner ports = new StringJoiner(" ");
            for (Backend backend : Backend.values()) {
                int port = backend == Backend.EMULATOR
                        ? emulator.getPort()
                        : serve(new ReplayService(tables, backend.tablets()));
                ports.add(Integer.toString(port));
            }
            System.out.println(ports);
            System.in.transferTo(OutputStream.nullOutputStream());
        } finally {
            emulator.stop();
        }
        System.exit(0);
    }

    @SuppressWarnings("AddressSelection") // The host is a literal address.
    private static int serve(ReplayService service) throws IOException {
        return NettyServerBuilder.forAddress(new InetSocketAddress(Servers.HOST, 0))
                .directExecutor()
                .maxInboundMessageSize(256 << 20)
                .addService(service.data())
                .addService(service.admin())
                .build()
                .start()
                .getPort();
    }
}
