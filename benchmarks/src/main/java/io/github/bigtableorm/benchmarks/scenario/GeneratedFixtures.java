package io.github.bigtableorm.benchmarks.scenario;

import io.github.bigtableorm.codec.Encoding;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.springframework.data.util.Lazy;

/** A record of 200 JSON columns and an append-only one of ten in each encoding, with the mappers that one would write for them. */
final class GeneratedFixtures {

    static final List<Encoding> ENCODINGS = List.of(Encoding.JSON, Encoding.BINARY, Encoding.TEXT);

    private static final String WIDE = "Wide";

    private static final String WIDE_TABLE = """
            @Table(value = "shapes", family = "d")
            """;

    private static final String APPEND_ONLY_TABLE = """
            @Table(value = "shapes", family = "d", encoding = Encoding.$NAME, appendOnly = true)
            """;

    /** A switch over 200 names is too long for the JIT compiler to take, so the mapper looks up each cell's place. */
    private static final String TEMPLATE = """
            package shapes;

            import com.google.cloud.bigtable.data.v2.models.*;
            import com.google.common.primitives.*;
            import com.google.protobuf.*;
            import io.github.bigtableorm.benchmarks.baseline.*;
            import io.github.bigtableorm.benchmarks.model.Ids;
            import io.github.bigtableorm.benchmarks.scenario.Fixture;
            import io.github.bigtableorm.codec.Encoding;
            import io.github.bigtableorm.mapping.Table;
            import java.util.*;

            public class $NAME implements RowMapper<$NAME.Entity> {

                $TABLE
                public record Entity(@org.springframework.data.annotation.Id String id, $COMPONENTS) {}

                public interface Repository extends io.github.bigtableorm.repository.BigtableRepository<Entity, String> {}

                public static final Fixture<Entity> FIXTURE =
                        new Fixture<>(Repository.class, new $NAME(), i -> new Entity(Ids.of(i), $SAMPLES), $COUNT);

                private static final ByteString[] QUALIFIERS = new ByteString[$COUNT];
                private static final Map<ByteString, Integer> PLACES = new HashMap<>();

                static {
                    for (int i = 0; i < $COUNT; i++) {
                        QUALIFIERS[i] = ByteString.copyFromUtf8("c" + i);
                        PLACES.put(QUALIFIERS[i], i);
                    }
                }

                public String table() { return "shapes"; }

                public String key(String id) { return id; }

                public String id(Entity entity) { return entity.id(); }

                public Entity read(Row row) {
                    ByteString[] cells = new ByteString[$COUNT];
                    for (RowCell cell : row.getCells()) {
                        Integer place = PLACES.get(cell.getQualifier());
                        if (place != null) {
                            cells[place] = cell.getValue();
                        }
                    }
                    return new Entity(row.getKey().toStringUtf8(), $READS);
                }

                public Mutation write(Entity entity, long micros) {
                    ByteString[] cells = {$WRITES};
                    Mutation mutation = Mutation.create();
                    for (int i = 0; i < $COUNT; i++) {
                        mutation.setCell(FAMILY, QUALIFIERS[i], micros, cells[i]);
                    }
                    return mutation;
                }
            }
            """;

    /** A column's type, and expressions for a sample, for reading and for writing, each of one argument. */
    private record Kind(String type, String sample, String read, String write) {}

    private static final Supplier<ClassLoader> COMPILED = Lazy.of(GeneratedFixtures::compile);

    private GeneratedFixtures() {}

    static Fixture<?> wide() {
        return named(WIDE);
    }

    static Fixture<?> appendOnly(Encoding encoding) {
        return named(encoding.name());
    }

    private static Fixture<?> named(String name) {
        try {
            return (Fixture<?>) COMPILED.get()
                    .loadClass("shapes." + name)
                    .getField("FIXTURE")
                    .get(null);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private static ClassLoader compile() {
        Map<String, String> sources = new HashMap<>();
        sources.put(WIDE, source(WIDE, WIDE_TABLE, Encoding.JSON, 200));
        ENCODINGS.forEach(
                encoding -> sources.put(encoding.name(), source(encoding.name(), APPEND_ONLY_TABLE, encoding, 10)));
        try {
            return new URLClassLoader(
                    new URL[] {Sources.compile("shapes", sources).toUri().toURL()}, Fixture.class.getClassLoader());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String source(String name, String table, Encoding encoding, int count) {
        List<Kind> kinds = kinds(encoding);
        Function<BiFunction<Kind, Integer, String>, String> each = column -> IntStream.range(0, count)
                .mapToObj(i -> column.apply(kinds.get(i % kinds.size()), i))
                .collect(Collectors.joining(",\n"));
        return TEMPLATE.replace("$TABLE", table)
                .replace("$NAME", name)
                .replace("$COUNT", Integer.toString(count))
                .replace("$COMPONENTS", each.apply((kind, i) -> kind.type + " c" + i))
                .replace("$SAMPLES", each.apply((kind, i) -> kind.sample.formatted("(i + " + i + ")")))
                .replace("$READS", each.apply((kind, i) -> kind.read.formatted("cells[" + i + "]")))
                .replace("$WRITES", each.apply((kind, i) -> kind.write.formatted("entity.c" + i + "()")));
    }

    /** Only one column in four takes two of a constructor's 255 argument slots, so 200 just fit. */
    private static List<Kind> kinds(Encoding encoding) {
        String text = "\"Value number \" + %s";
        String big = "1_700_000_000_000L + %s";
        Kind utf8 = new Kind("String", text, "%s.toStringUtf8()", "ByteString.copyFromUtf8(%s)");
        Kind json = new Kind("String", text, "Json.STRING.read(%s)", "Json.STRING.write(%s)");
        return switch (encoding) {
            case BINARY ->
                List.of(
                        utf8,
                        new Kind(
                                "long",
                                big,
                                "Longs.fromByteArray(%s.toByteArray())",
                                "UnsafeByteOperations.unsafeWrap(Longs.toByteArray(%s))"),
                        utf8,
                        new Kind(
                                "int",
                                "%s",
                                "Ints.fromByteArray(%s.toByteArray())",
                                "UnsafeByteOperations.unsafeWrap(Ints.toByteArray(%s))"));
            case TEXT ->
                List.of(
                        utf8,
                        new Kind(
                                "long",
                                big,
                                "Long.parseLong(%s.toStringUtf8())",
                                "ByteString.copyFromUtf8(Long.toString(%s))"),
                        utf8,
                        new Kind(
                                "int",
                                "%s",
                                "Integer.parseInt(%s.toStringUtf8())",
                                "ByteString.copyFromUtf8(Integer.toString(%s))"));
            default ->
                List.of(
                        json,
                        new Kind("long", big, "Json.LONG.read(%s)", "Json.LONG.write(%s)"),
                        json,
                        new Kind("int", "%s", "Json.INT.read(%s)", "Json.INT.write(%s)"));
        };
    }
}
