package io.github.bigtableorm.testbed;

import io.github.bigtableorm.mapping.BigtableMappingContext;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Runs a class of the tests in a JVM with little memory, on this JVM's emulator. */
public final class SmallHeap {

    private SmallHeap() {}

    /** Gives what it printed. */
    public static String run(Class<?> main, int megabytes, String table) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx" + megabytes + "m",
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseSerialGC",
                        "-cp",
                        System.getProperty("java.class.path"),
                        main.getName(),
                        Integer.toString(Emulator.port()),
                        table)
                .redirectErrorStream(true)
                .start();
        try {
            CompletableFuture.delayedExecutor(100, TimeUnit.SECONDS).execute(process::destroyForcibly);
            return new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        } finally {
            process.destroyForcibly().waitFor();
        }
    }

    /** In that JVM, the emulator's port. */
    public static int port(String[] args) {
        return Integer.parseInt(args[0]);
    }

    /** In that JVM, a mapping of an entity to the table that it was given. */
    public static BigtableMappingContext mapping(String[] args, Class<?> entity) {
        BigtableMappingContext context = new BigtableMappingContext();
        context.setTableNames((type, declared) -> args[1]);
        context.declare(List.of(entity));
        return context;
    }
}
