package io.github.bigtableorm.benchmarks.backend;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Launches this JVM's own {@code java}. */
public final class ChildJvm {

    private ChildJvm() {}

    /** Runs a class of this module. */
    public static Process start(List<String> flags, Class<?> main, String... arguments) throws IOException {
        return start(flags, System.getProperty("java.class.path"), main.getName(), List.of(arguments));
    }

    /** The caller reads the child's output; its errors go to ours. */
    public static Process start(List<String> flags, String classPath, String main, List<String> arguments)
            throws IOException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(flags);
        command.addAll(List.of("-cp", classPath, main));
        command.addAll(arguments);
        return new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
    }

    /** All that a child prints until it ends. */
    public static List<String> output(Process child) throws IOException {
        try (BufferedReader lines = child.inputReader(UTF_8)) {
            return lines.lines().toList();
        } finally {
            child.onExit().join();
        }
    }
}
