package io.github.bigtableorm.benchmarks.backend;

import com.google.protobuf.ByteString;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.locks.LockSupport;

/** A TCP relay that holds bytes for half a round trip each way. Bytes in flight overlap, as they do on a wire. */
final class DelayProxy {

    private static final int PACKET_BYTES = 64 * 1024;
    private static final int PACKETS_IN_FLIGHT = 4096;

    /** An empty one ends the connection. */
    private record Packet(long dueNanos, ByteString bytes) {}

    private DelayProxy() {}

    /** Returns the port that it listens on. */
    @SuppressWarnings("AddressSelection") // The host is a literal address.
    static int start(int targetPort, Duration roundTrip) throws IOException {
        ServerSocket listener = new ServerSocket(0, 0, InetAddress.getByName(Servers.HOST));
        spawn(() -> {
            while (true) {
                Socket client = listener.accept();
                Socket server = new Socket(Servers.HOST, targetPort);
                relay(client, server, roundTrip.toNanos() / 2);
                relay(server, client, roundTrip.toNanos() / 2);
            }
        });
        return listener.getLocalPort();
    }

    private static void relay(Socket from, Socket to, long delayNanos) throws IOException {
        to.setTcpNoDelay(true);
        BlockingQueue<Packet> wire = new ArrayBlockingQueue<>(PACKETS_IN_FLIGHT);
        spawn(() -> {
            try {
                byte[] buffer = new byte[PACKET_BYTES];
                int length;
                while ((length = from.getInputStream().read(buffer)) > 0) {
                    wire.put(new Packet(System.nanoTime() + delayNanos, ByteString.copyFrom(buffer, 0, length)));
                }
            } finally {
                wire.put(new Packet(System.nanoTime(), ByteString.EMPTY));
            }
        });
        spawn(() -> {
            try (to) {
                for (Packet packet = wire.take(); !packet.bytes.isEmpty(); packet = wire.take()) {
                    while (packet.dueNanos - System.nanoTime() > 0) {
                        LockSupport.parkNanos(packet.dueNanos - System.nanoTime());
                    }
                    packet.bytes.writeTo(to.getOutputStream());
                }
            }
        });
    }

    private interface Loop {
        void run() throws IOException, InterruptedException;
    }

    private static void spawn(Loop loop) {
        Thread thread = new Thread(() -> {
            try {
                loop.run();
            } catch (IOException | InterruptedException closed) {
                // One end has gone, which the other sees as its own socket closing.
            }
        });
        thread.setDaemon(true);
        thread.start();
    }
}
