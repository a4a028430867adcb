package io.github.bigtableorm.processor;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.github.bigtableorm.processor.Compilation.Message;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class CompilationTest {

    private static final String TABLE = "class Source {";
    private static final String ENTITY = "private class Person {";
    private static final String PART = "@KeyComponent(name = \"id\")";
    private static final String COLUMN = "@Column(family = \"m\", versioned = true) private int height;";
    private static final String VALID = """
            @Table("People")
            %s
                @Entity(keyComponents = {@KeyComponent(name = "team"), %s})
                %s
                    %s
                }
            }
            """.formatted(TABLE, PART, ENTITY, COLUMN);

    @TempDir
    Path directory;

    /** Each case: part of the message, part of the line that it must point at, and the source. */
    static Stream<Arguments> mistakes() {
        return Stream.of(
                arguments("must not be public", TABLE, VALID.replace(TABLE, "public " + TABLE)),
                arguments("has an empty name", TABLE, VALID.replace("People", "")),
                arguments("declares no @Entity", "record", "@Table(\"t\") record Source(String id) {}"),
                arguments(
                        "Import io.github.bigtableorm.mapping.declare.Table",
                        TABLE,
                        "import io.github.bigtableorm.mapping.Table;\n" + VALID),
                arguments("inner class of a @Table class", ENTITY, VALID.replace("@Table(\"People\")", "")),
                arguments("has no columns", ENTITY, VALID.replace(COLUMN, "int height;")),
                arguments("has no key components", ENTITY, VALID.replaceAll("\\{@Key.*}", "{}")),
                entity("must be a private inner class", "class Person {"),
                entity("must be a private inner class", "private static class Person {"),
                entity("must not be generic", "private class Person<T> {"),
                part("has both a name and a constant", "@KeyComponent(name = \"id\", constant = \"c\")"),
                part("has neither a name nor a constant", "@KeyComponent"),
                part("cannot name a step", "@KeyComponent(name = \"user-id\")"),
                part("cannot name a step", "@KeyComponent(name = \"hashCode\")"),
                part("repeats the name 'team'", "@KeyComponent(name = \"team\")"),
                part("byte[] has none of its own", "@KeyComponent(name = \"id\", type = byte[].class)"),
                part("app.Source has none of its own", "@KeyComponent(name = \"id\", type = Source.class)"),
                column("has an empty family", "@Column(family = \"\") int age;"),
                column("has an empty family", "@Column int age;"),
                column("has an empty qualifier", "@Column(family = \"m\", qualifier = \"\") int age;"),
                column("m:height, as does 'height'", "@Column(family = \"m\", qualifier = \"height\") int age;"),
                column("neither static nor final", "@Column(family = \"m\") static int age;"),
                column("neither static nor final", "@Column(family = \"m\") final int age = 0;"),
                column("neither static nor final", "@Column(family = \"m\") int age() { return 0; }"),
                column("getHeightTimestamp(), which is taken", "@Column(family = \"m\") long heightTimestamp;"),
                column("generated code cannot see", "@Column(family = \"m\") java.util.List<Person> friends;"),
                column("is a Versioned", "@Column(family = \"m\") io.github.bigtableorm.mapping.Versioned<Long> age;"),
                column("@Version has no effect", "@org.springframework.data.annotation.Version Long version;"),
                column("cannot find symbol", "@Column(family = \"m\") Missing age;"),
                arguments("PersonRepository cannot be generated", ENTITY, VALID + "interface PersonRepository {}"),
                arguments(
                        "must name each of [a, b] once", "@RowKey", "@RowKey(\"{a}\") record Source(int a, int b) {}"),
                use("method id(java.lang.String)", "Person.keyBuilder().id(\"i\").build()"),
                use("method build()", "Person.keyBuilder().team(\"t\").build()"),
                use("int cannot be converted", "Person.keyBuilder().team(\"t\").id(7).build()"),
                use("int cannot be converted", "Person.keyBuilder().team(\"t\").idFrom(7)"));
    }

    private static Arguments entity(String message, String entity) {
        return arguments(message, entity, VALID.replace(ENTITY, entity));
    }

    private static Arguments part(String message, String part) {
        return arguments(message, part, VALID.replace(PART, part));
    }

    private static Arguments column(String message, String column) {
        return arguments(message, column, VALID.replace(COLUMN, COLUMN + "\n" + column));
    }

    private static Arguments use(String message, String expression) {
        return arguments(message, expression, VALID + "class Use { Object key = " + expression + "; }");
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("mistakes")
    void aMistakeIsOneErrorOnTheOffendingElement(String text, String line, String source) throws Exception {
        assertThat(Compilation.of(directory, source))
                .filteredOn(message -> message.kind() == Diagnostic.Kind.ERROR)
                .singleElement()
                .satisfies(message -> {
                    assertThat(message.text()).contains(text);
                    assertThat(message.line()).contains(line);
                });
    }

    @Test
    void allMistakesOfAnEntityAreReportedTogether() throws Exception {
        String source = VALID.replace(PART, "@KeyComponent").replace("\"m\"", "\"\"");

        assertThat(Compilation.of(directory, source))
                .map(Message::text)
                .satisfiesExactly(
                        first -> assertThat(first).contains("neither"),
                        second -> assertThat(second).contains("empty family"));
    }

    @Test
    void twoDeclarationsOfOneNameInAPackageAreRefused() throws Exception {
        String second = VALID.replace(TABLE, "class Other {").replace(ENTITY, ENTITY + " // again");

        assertThat(Compilation.of(directory, VALID + second)).anySatisfy(message -> {
            assertThat(message.text()).startsWith("Person cannot be generated");
            assertThat(message.line()).endsWith("again");
        });
    }

    @Test
    void aDeclarationsClassFileGivesTheSameSource() throws Exception {
        Compilation.of(
                directory,
                VALID.replace(COLUMN, COLUMN + "@Column(family = \"m\") java.util.List<PersonKey> friends;"));
        String person = Files.readString(directory.resolve("app/Person.java"));
        try (DirectoryStream<Path> generated = Files.newDirectoryStream(directory.resolve("app"), "Person*")) {
            for (Path file : generated) {
                Files.delete(file);
            }
        }

        assertThat(Compilation.ofClass(directory, "app.Source")).isEmpty();

        assertThat(directory.resolve("app/Person.java")).hasContent(person);
    }

    @Test
    void buildsAgainOverTheClassesOfAnEarlierBuild() throws Exception {
        Compilation.of(directory, VALID);

        List<Message> messages = Compilation.of(directory, VALID.replace("height", "weight"));

        assertThat(messages).noneMatch(message -> message.kind() == Diagnostic.Kind.ERROR);
        assertThat(directory.resolve("app/Person.class")).content(ISO_8859_1).contains("getWeight");
    }

    @Test
    @EnabledForJreRange(max = JRE.JAVA_24)
    void anOutdatedKeyOfAnEarlierBuildAsksForACleanOne() throws Exception {
        Compilation.of(directory, VALID);

        assertThat(Compilation.of(directory, VALID.replace("\"team\"", "\"team\", type = Long.class")))
                .anyMatch(message -> message.text().endsWith("Clean and build again."));
    }

    @Test
    void awkwardNamesAndTypesCompileWithoutWarnings() throws Exception {
        String source = """
                @Table("t$L")
                @SuppressWarnings({"rawtypes", "deprecation"})
                class Source {
                    @Deprecated enum Old { A }

                    @Entity(keyDelimiter = "$\\"*/", keyComponents = {
                        @KeyComponent(name = "other", type = Old.class), @KeyComponent(name = "prefix", type = char.class),
                        @KeyComponent(name = "that", type = MapKey.class), @KeyComponent(name = "Prefix"),
                        @KeyComponent(name = "a$b", type = long.class)})
                    private class List {
                        @Column(family = "f") java.util.List raw;
                        @Column(family = "f") java.util.Map<String, ? extends Number[]> copy;
                        @Column(family = "f", versioned = true) Old time;
                        @Column(family = "f", versioned = true) byte[][] value;
                        @Column(family = "f") boolean other;
                        @Column(family = "f") int that;
                        @Column(family = "f") int a$b;
                    }

                    @Entity(keyComponents = @KeyComponent(name = "create"))
                    private class Map {
                        @Column(family = "f") ListKey key;
                    }

                    @RowKey("{id}") private record Hidden(String id) {}
                }
                class Use {
                    ListKey key = List.keyBuilder().other(null).prefix('c').that(Map.keyBuilder().create("").build())
                            .Prefix("").a$b(1).build();
                }
                """;

        assertThat(Compilation.of(directory, source)).isEmpty();
        assertThat(directory.resolve("app/MapAsyncRepository.class")).exists();
    }
}
