package io.github.bigtableorm.benchmarks.scenario;

import io.github.bigtableorm.benchmarks.backend.ChildJvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.springframework.util.Assert;
import org.springframework.util.FileSystemUtils;

/** Java sources that are too repetitive to keep, compiled when they are needed. */
final class Sources {

    private Sources() {}

    /** A file or directory in the module's build directory. */
    static Path built(String name) {
        try {
            return Path.of(Sources.class
                            .getProtectionDomain()
                            .getCodeSource()
                            .getLocation()
                            .toURI())
                    .resolveSibling(name);
        } catch (java.net.URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Compiles classes, given by simple name, in another JVM so as not to disturb this one. Returns their directory. */
    static Path compile(String name, Map<String, String> sources) throws IOException {
        Path directory = built("generated-" + name);
        FileSystemUtils.deleteRecursively(directory);
        Files.createDirectories(directory);
        String classPath = System.getProperty("java.class.path");
        List<String> arguments =
                new ArrayList<>(List.of("-parameters", "-proc:none", "-cp", classPath, "-d", directory.toString()));
        for (Map.Entry<String, String> source : sources.entrySet()) {
            arguments.add(Files.writeString(directory.resolve(source.getKey() + ".java"), source.getValue())
                    .toString());
        }
        Process javac =
                ChildJvm.start(List.of("-XX:TieredStopAtLevel=1"), classPath, "com.sun.tools.javac.Main", arguments);
        List<String> output = ChildJvm.output(javac);
        Assert.state(javac.exitValue() == 0, () -> "Cannot compile " + directory + ": " + output);
        return directory;
    }
}
