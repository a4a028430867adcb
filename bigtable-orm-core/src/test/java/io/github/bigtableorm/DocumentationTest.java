package io.github.bigtableorm;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.Streams;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Each Java example in the docs is a piece of a source file that the build compiles and runs. */
class DocumentationTest {

    private static final Path ROOT = Path.of("..").toAbsolutePath().normalize();
    private static final Pattern EXAMPLE = Pattern.compile("```java\n(.*?)```", Pattern.DOTALL);
    private static final Pattern LINK = Pattern.compile("]\\(((?!https?:|#)[^)#]+)[^)]*\\)");

    @Test
    void everyExampleIsInASourceFile() throws IOException {
        List<String> sources = new ArrayList<>();
        for (Path source : files(".java")) {
            sources.add(squeezed(Files.readString(source)));
        }
        List<String> missing = new ArrayList<>();
        for (Path page : files(".md")) {
            Matcher example = EXAMPLE.matcher(Files.readString(page));
            while (example.find()) {
                // The example may leave code out at a blank line, and before its closing braces.
                for (String piece : Splitter.on("\n\n").split(example.group(1))) {
                    String code = CharMatcher.is('}').trimTrailingFrom(squeezed(piece));
                    if (sources.stream().noneMatch(source -> source.contains(code))) {
                        missing.add(ROOT.relativize(page) + ":\n" + piece);
                    }
                }
            }
        }
        assertThat(missing).isEmpty();
    }

    @Test
    void everyLinkLeadsToAFile() throws IOException {
        for (Path page : files(".md")) {
            LINK.matcher(Files.readString(page))
                    .results()
                    .forEach(link -> assertThat(page.resolveSibling(link.group(1)))
                            .as("a link in %s", page)
                            .exists());
        }
    }

    @Test
    void everyPublicTypeOutsideInternalIsInTheManual() throws IOException {
        StringBuilder manual = new StringBuilder();
        for (Path page : files(".md")) {
            if (page.getParent().endsWith("docs") && !page.endsWith("architecture.md")) {
                manual.append(Files.readString(page));
            }
        }
        List<String> published = new ArrayList<>();
        for (Path source : files(".java")) {
            String path = ROOT.relativize(source).toString().replace('\\', '/');
            if (path.matches("bigtable-orm-[^/]*/src/main/.*")
                    && !path.contains("/internal/")
                    && Files.readString(source).contains("\npublic ")) {
                published.add(source.getFileName().toString().replace(".java", ""));
            }
        }
        assertThat(published)
                .contains("BigtableTemplate", "DataBigtableTest")
                .filteredOn(name -> !Pattern.compile("`[^`\n]*\\b" + name + "\\b[^`\n]*`")
                        .matcher(manual)
                        .find())
                .isEmpty();
    }

    private static List<Path> files(String ending) throws IOException {
        try (Stream<Path> all = Files.walk(ROOT)) {
            return all.filter(path -> path.toString().endsWith(ending))
                    .filter(path -> Streams.stream(ROOT.relativize(path))
                            .noneMatch(name -> name.toString().equals("target")))
                    .toList();
        }
    }

    /** Without comments at the ends of lines, and without white space. */
    private static String squeezed(String code) {
        return code.replaceAll("(?m)(^|\\s)// .*$", "").replaceAll("\\s+", "");
    }
}
