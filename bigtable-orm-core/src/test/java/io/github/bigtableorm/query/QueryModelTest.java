package io.github.bigtableorm.query;

import static io.github.bigtableorm.query.Criteria.where;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import com.google.protobuf.ByteString;
import io.github.bigtableorm.codec.Encoding;
import io.github.bigtableorm.internal.model.EntityModel;
import io.github.bigtableorm.key.CompositeKey;
import io.github.bigtableorm.key.KeyFormat;
import io.github.bigtableorm.key.KeyPart;
import io.github.bigtableorm.key.RowKey;
import io.github.bigtableorm.key.Salted;
import io.github.bigtableorm.mapping.EntityLayout;
import io.github.bigtableorm.mapping.Table;
import io.github.bigtableorm.template.BigtableTemplate;
import io.github.bigtableorm.testbed.Awkward;
import io.github.bigtableorm.testbed.Store;
import io.github.bigtableorm.testbed.StrictProxy;
import java.lang.reflect.Constructor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.data.annotation.Id;
import org.springframework.data.domain.KeysetScrollPosition;
import org.springframework.data.domain.ScrollPosition;
import org.springframework.data.domain.Window;

/** Random queries on random rows of each key layout, against a filter of the same entities in memory. */
class QueryModelTest {

    /** Every layout has a text part and a number, in either order, and the same columns. */
    interface Key {
        String text();

        long n();
    }

    interface Row {
        Key key();

        String label();

        int score();
    }

    @RowKey("h#{text}#{n}")
    record Hash(String text, long n) implements Key {}

    @RowKey("b|{text}|{n}|end")
    record Bar(String text, @KeyPart(descending = true) long n) implements Key {}

    @RowKey("u::{n}::{text}")
    record Unpadded(
            String text, @KeyPart(format = KeyFormat.PLAIN) long n) implements Key {}

    @RowKey("{n}{text}")
    record BigEndian(
            String text,
            @KeyPart(format = KeyFormat.BIG_ENDIAN) long n) implements Key {}

    @CompositeKey
    record Ordered(String text, long n) implements Key {}

    @CompositeKey(prefix = "c")
    record Down(
            @KeyPart(descending = true) long n,
            @KeyPart(descending = true) String text) implements Key {}

    @CompositeKey
    record TextLast(long n, String text) implements Key {}

    @Salted(buckets = 3)
    @RowKey("s#{n}#{text}")
    record SaltedWhole(String text, long n) implements Key {}

    @Salted(buckets = 4, parts = "text")
    @CompositeKey
    record SaltedFirst(
            String text, @KeyPart(descending = true) long n) implements Key {}

    @Table(value = "m", family = "f")
    record HashRow(@Id Hash key, String label, int score) implements Row {}

    @Table(value = "m", family = "f")
    record BarRow(@Id Bar key, String label, int score) implements Row {}

    @Table(value = "m", family = "f")
    record UnpaddedRow(@Id Unpadded key, String label, int score) implements Row {}

    @Table(value = "m", family = "f", encoding = Encoding.BINARY)
    record BigEndianRow(@Id BigEndian key, String label, int score) implements Row {}

    @Table(value = "m", family = "f", encoding = Encoding.TEXT)
    record OrderedRow(@Id Ordered key, String label, int score) implements Row {}

    @Table(value = "m", family = "f")
    record DownRow(@Id Down key, String label, int score) implements Row {}

    @Table(value = "m", family = "f")
    record TextLastRow(@Id TextLast key, String label, int score) implements Row {}

    @Table(value = "m", family = "f")
    record SaltedWholeRow(@Id SaltedWhole key, String label, int score) implements Row {}

    @Table(value = "m", family = "f")
    record SaltedFirstRow(@Id SaltedFirst key, String label, int score) implements Row {}

    record Label(Key key, String label) {}

    private record Case<T>(Criteria<T> criteria, Predicate<Row> expected) {}

    private static final Comparator<String> CODE_POINTS =
            Comparator.comparing(text -> text.codePoints().toArray(), Arrays::compare);

    /** Raise it with -Dqueries=... for a longer search. */
    private static final int QUERIES = Integer.getInteger("queries", 60);

    private final Awkward any = new Awkward(Long.getLong("seed", 3));
    private final List<String> texts = Stream.generate(any::text).limit(14).toList();
    private final List<Long> numbers = Stream.generate(any::anyLong).limit(10).toList();

    private String text() {
        return any.below(4) == 0 ? any.text() : any.oneOf(texts) + (any.below(4) == 0 ? any.text() : "");
    }

    private long number() {
        return any.below(4) == 0 ? any.anyLong() : any.oneOf(numbers);
    }

    @ParameterizedTest
    @ValueSource(
            classes = {
                HashRow.class,
                BarRow.class,
                UnpaddedRow.class,
                BigEndianRow.class,
                OrderedRow.class,
                DownRow.class,
                TextLastRow.class,
                SaltedWholeRow.class,
                SaltedFirstRow.class
            })
    <T extends Row> void everyResultEqualsAFilterInMemory(Class<T> type) throws ReflectiveOperationException {
        try (StrictProxy proxy = StrictProxy.start(3)) {
            Store store = Store.builder().through(proxy).open(type);
            BigtableTemplate template = store.template;
            EntityLayout<T> layout = store.context.layout(type);
            NavigableMap<ByteString, T> model = new TreeMap<>(ByteString.unsignedLexicographicalComparator());
            for (int i = 0; i < 90; i++) {
                T row = newRow(type);
                model.put(EntityModel.of(layout).key().unsalted(layout.rowKey(row.key())), row);
            }
            template.saveAll(model.values(), type);
            store.put("m", "h#foreign", "f", "unmapped", "x");

            int nonEmpty = 0;
            for (int i = 0; i < QUERIES; i++) {
                Case<T> query = condition(2);
                List<T> expected =
                        model.values().stream().filter(query.expected).toList();
                check(template, RowQuery.of(type).where(query.criteria).allowScan(), expected);
                nonEmpty += expected.isEmpty() ? 0 : 1;
            }
            assertThat(nonEmpty).isGreaterThan(QUERIES / 3);

            Case<T> doomed = condition(1);
            long matches = model.values().stream().filter(doomed.expected).count();
            assertThat(template.deleteAll(
                            RowQuery.of(type).where(doomed.criteria).allowScan()))
                    .isEqualTo(matches);
            assertThat(template.find(RowQuery.of(type)))
                    .isEqualTo(model.values().stream()
                            .filter(doomed.expected.negate())
                            .toList());
            assertThat(proxy.violations()).isEmpty();
        }
    }

    private <T extends Row> void check(BigtableTemplate template, RowQuery<T, T> forward, List<T> inKeyOrder) {
        boolean reversed = any.flag();
        RowQuery<T, T> query = reversed ? forward.reverse() : forward;
        List<T> expected = reversed ? Lists.reverse(inKeyOrder) : inKeyOrder;
        assertThat(template.find(query)).as("%s", template.explain(query)).isEqualTo(expected);
        switch (any.below(4)) {
            case 0 -> {
                int limit = any.below(6);
                assertThat(template.find(query.limit(limit)))
                        .isEqualTo(expected.stream().limit(limit).toList());
            }
            case 1 -> {
                assertThat(template.count(query)).isEqualTo(expected.size());
                assertThat(template.exists(query)).isEqualTo(!expected.isEmpty());
            }
            case 2 ->
                assertThat(template.find(query.as(Label.class)))
                        .isEqualTo(expected.stream()
                                .map(row -> new Label(row.key(), row.label()))
                                .toList());
            default -> {
                RowQuery<T, T> paged = query.limit(1 + expected.size() / 4);
                List<T> seen = new ArrayList<>();
                Window<T> window = template.scroll(paged, ScrollPosition.keyset());
                seen.addAll(window.getContent());
                while (window.hasNext()) {
                    Window<T> previous = window;
                    window = template.scroll(
                            paged,
                            ScrollPositions.decode(ScrollPositions.encode(window.positionAt(window.size() - 1))));
                    seen.addAll(window.getContent());
                    assertThat(template.scroll(paged, ((KeysetScrollPosition) window.positionAt(0)).backward())
                                    .getContent())
                            .isEqualTo(previous.getContent());
                }
                assertThat(seen).isEqualTo(expected);
            }
        }
    }

    private <T extends Row> T newRow(Class<T> type) throws ReflectiveOperationException {
        Constructor<?> key = type.getRecordComponents()[0].getType().getDeclaredConstructors()[0];
        Object id = key.getParameterTypes()[0] == String.class
                ? key.newInstance(text(), number())
                : key.newInstance(number(), text());
        return type.cast(type.getDeclaredConstructors()[0].newInstance(
                id, any.below(4) == 0 ? null : any.oneOf(texts), any.below(4) - 1));
    }

    private <T> Case<T> condition(int depth) {
        if (depth > 0 && any.below(3) > 0) {
            Case<T> left = condition(depth - 1);
            Case<T> right = condition(depth - 1);
            return any.flag()
                    ? new Case<>(left.criteria.and(right.criteria), left.expected.and(right.expected))
                    : new Case<>(left.criteria.or(right.criteria), left.expected.or(right.expected));
        }
        return switch (any.below(8)) {
            case 0, 1 -> compare("key.n", row -> row.key().n(), this::number, Comparator.naturalOrder());
            case 2, 3 -> compare("key.text", row -> row.key().text(), this::text, CODE_POINTS);
            case 4 -> compare("score", Row::score, () -> any.below(4) - 1, Comparator.naturalOrder());
            case 5 -> compare("label", Row::label, this::text, CODE_POINTS);
            case 6 -> matchText("key.text", row -> row.key().text());
            default -> matchText("label", Row::label);
        };
    }

    private <T, V> Case<T> compare(String path, Function<Row, V> getter, Supplier<V> values, Comparator<V> order) {
        PropertyCondition<T, Object> property = where(path);
        V first = values.get();
        V second = values.get();
        List<V> several = Stream.generate(values).limit(any.below(5)).collect(Collectors.toList());
        Function<Predicate<V>, Predicate<Row>> present =
                test -> row -> getter.apply(row) != null && test.test(getter.apply(row));
        return switch (any.below(11)) {
            case 0 -> new Case<>(property.isNot(first), row -> !first.equals(getter.apply(row)));
            case 1 -> new Case<>(property.notIn(several), row -> !several.contains(getter.apply(row)));
            case 2, 3 -> new Case<>(property.in(several), present.apply(several::contains));
            case 4 -> new Case<>(property.lessThan(first), present.apply(value -> order.compare(value, first) < 0));
            case 5 ->
                new Case<>(property.lessThanOrEqual(first), present.apply(value -> order.compare(value, first) <= 0));
            case 6 -> new Case<>(property.greaterThan(first), present.apply(value -> order.compare(value, first) > 0));
            case 7 ->
                new Case<>(
                        property.greaterThanOrEqual(first), present.apply(value -> order.compare(value, first) >= 0));
            case 8 ->
                new Case<>(
                        property.between(first, second),
                        present.apply(value -> order.compare(value, first) >= 0 && order.compare(value, second) <= 0));
            default -> new Case<>(property.is(first), present.apply(first::equals));
        };
    }

    private <T> Case<T> matchText(String path, Function<Row, String> getter) {
        PropertyCondition<T, Object> property = where(path);
        String whole = text();
        // May end in the middle of an emoji.
        String part = whole.substring(0, any.below(whole.length() + 1));
        Function<Predicate<String>, Predicate<Row>> present =
                test -> row -> getter.apply(row) != null && test.test(getter.apply(row));
        return switch (any.below(7)) {
            case 0 -> new Case<>(property.isNull(), row -> getter.apply(row) == null);
            case 1 ->
                new Case<>(
                        property.ignoringCase().is(whole.toUpperCase(Locale.ROOT)),
                        present.apply(whole::equalsIgnoreCase));
            case 2 -> new Case<>(property.endingWith(part), present.apply(value -> value.endsWith(part)));
            case 3 -> new Case<>(property.containing(part), present.apply(value -> value.contains(part)));
            default -> new Case<>(property.startingWith(part), present.apply(value -> value.startsWith(part)));
        };
    }
}
