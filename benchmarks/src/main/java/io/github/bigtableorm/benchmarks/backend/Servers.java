package io.github.bigtableorm.benchmarks.backend;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.springframework.util.Assert;

/** Starts and stops the child process, and has one connection to each of its servers. */
public final class Servers implements AutoCloseable {

    public static final String HOST = "127.0.0.1";

    private final Process process;
    private final List<Integer> ports;
    private final Map<Backend, Connection> connections = new HashMap<>();

    public Servers() throws IOException {
        // The replay server holds a million rows, and a parallel collector costs the client least while it is idle.
        process = ChildJvm.start(List.of("-Xmx2g", "-Xmn256m", "-XX:+UseParallelGC"), ServerMain.class);
        String line = process.inputReader(UTF_8).readLine();
        Assert.state(line != null, "The servers did not start; their own error is above");
        ports = Splitter.on(' ').splitToStream(line).map(Integer::valueOf).toList();
    }

    @SuppressWarnings("EnumOrdinal") // The child prints the ports in this order.
    public Connection connect(Backend backend) {
        // The replay server has the same tables as the models, without their delays.
        Backend direct = backend == Backend.EMULATOR ? backend : Backend.REPLAY;
        return connections.computeIfAbsent(
                backend, absent -> new Connection(backend, ports.get(backend.ordinal()), ports.get(direct.ordinal())));
    }

    @Override
    public void close() throws IOException {
        connections.values().forEach(Connection::close);
        process.getOutputStream().close();
        process.onExit().join();
    }
}
