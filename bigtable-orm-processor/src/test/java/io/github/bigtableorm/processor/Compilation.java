package io.github.bigtableorm.processor;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.palantir.javapoet.JavaFile;
import io.github.bigtableorm.mapping.Table;
import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessException;
import org.springframework.data.annotation.Id;

/** Runs javac with every warning on, and with nothing but the processor and JavaPoet on the processor path. */
final class Compilation {

    /** An error or warning, with the line of source that it points at. */
    record Message(Diagnostic.Kind kind, String line, String text) {}

    private static final String IMPORTS = """
            package app;
            import io.github.bigtableorm.key.*;
            import io.github.bigtableorm.mapping.Column;
            import io.github.bigtableorm.mapping.declare.*;
            """;

    private Compilation() {}

    static List<Message> of(Path directory, String source) throws IOException, URISyntaxException {
        Path file = Files.writeString(directory.resolve("Source.java"), IMPORTS + source);
        return run(directory, List.of(file), List.of());
    }

    /** Processes a declaration from its class file, as Gradle does when only a library has changed. */
    static List<Message> ofClass(Path directory, String name) throws IOException, URISyntaxException {
        return run(directory, List.of(), List.of(name));
    }

    private static List<Message> run(Path directory, List<Path> sources, List<String> classes)
            throws IOException, URISyntaxException {
        List<String> options = List.of(
                "-Xlint:all,-classfile,-path",
                "-d",
                directory.toString(),
                "-sourcepath",
                directory.resolve("none").toString(),
                "-classpath",
                directory + File.pathSeparator + path(Table.class, Id.class, Nullable.class, DataAccessException.class),
                "-processorpath",
                path(BigtableProcessor.class, JavaFile.class),
                "-processor",
                BigtableProcessor.class.getName());
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        try (StandardJavaFileManager files = javac.getStandardFileManager(null, Locale.ROOT, UTF_8)) {
            javac.getTask(null, files, diagnostics, options, classes, files.getJavaFileObjectsFromPaths(sources))
                    .call();
            List<Message> messages = new ArrayList<>();
            for (var diagnostic : diagnostics.getDiagnostics()) {
                String line = diagnostic.getLineNumber() < 1
                        ? ""
                        : diagnostic
                                .getSource()
                                .getCharContent(true)
                                .toString()
                                .lines()
                                .toList()
                                .get((int) diagnostic.getLineNumber() - 1);
                messages.add(new Message(diagnostic.getKind(), line, diagnostic.getMessage(Locale.ROOT)));
            }
            return messages;
        }
    }

    private static String path(Class<?>... types) throws URISyntaxException {
        List<String> entries = new ArrayList<>();
        for (Class<?> type : types) {
            entries.add(Path.of(type.getProtectionDomain()
                            .getCodeSource()
                            .getLocation()
                            .toURI())
                    .toString());
        }
        return String.join(File.pathSeparator, entries);
    }
}
