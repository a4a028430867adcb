package io.github.bigtableorm.query;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.bigtableorm.mapping.Table;
import io.github.bigtableorm.testbed.Store;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.springframework.data.annotation.Id;

/** A long {@code or} is looked up, not tried member by member. */
class ManyAlternativesTest {

    private static final AtomicLong comparisons = new AtomicLong();

    record Rank(int value) implements Comparable<Rank> {

        @Override
        public int compareTo(Rank other) {
            comparisons.incrementAndGet();
            return Integer.compare(value, other.value);
        }
    }

    @Table(value = "items", family = "i")
    record Item(@Id String id, Integer size, Rank rank) {}

    private record Member(Criteria<Item> criteria, Predicate<Item> test) {

        Member and(Member other) {
            return new Member(criteria.and(other.criteria), test.and(other.test));
        }
    }

    @AutoClose
    private final Store store = Store.of(Item.class);

    private List<Item> save(int count) {
        return store.template.saveAll(
                IntStream.range(0, count)
                        .mapToObj(i -> new Item("i" + i, i % 7 == 0 ? null : i % 50, new Rank(i)))
                        .toList(),
                Item.class);
    }

    private List<Item> findAny(Stream<Criteria<Item>> members) {
        return store.template.find(RowQuery.of(Item.class)
                .where(members.reduce(Criteria::or).orElseThrow())
                .allowScan());
    }

    private static Member draw(Random random) {
        int low = random.nextInt(52) - 1;
        int high = low + random.nextInt(8) - 1;
        String start = "i" + random.nextInt(random.nextBoolean() ? 20 : 200);
        Function<IntPredicate, Predicate<Item>> sized = test -> item -> item.size != null && test.test(item.size);
        return switch (random.nextInt(10)) {
            case 0 -> new Member(Criteria.where(Item::size).is(low), sized.apply(size -> size == low));
            case 1 -> new Member(Criteria.where(Item::size).lessThan(low / 8), sized.apply(size -> size < low / 8));
            case 2 ->
                new Member(
                        Criteria.where(Item::size).greaterThan(45 + low / 8), sized.apply(size -> size > 45 + low / 8));
            case 3 -> new Member(Criteria.where(Item::id).startingWith(start), item -> item.id.startsWith(start));
            case 4 ->
                new Member(
                        Criteria.where(Item::size)
                                .greaterThanOrEqual(low)
                                .and(Criteria.where(Item::size).lessThanOrEqual(high)),
                        sized.apply(size -> size >= low && size <= high));
            case 5 ->
                new Member(
                        Criteria.where(Item::rank).between(new Rank(4 * low), new Rank(4 * high)),
                        item -> item.rank.value >= 4 * low && item.rank.value <= 4 * high);
            case 6, 7 -> draw(random).and(draw(random));
            default ->
                new Member(
                        Criteria.where(Item::size).between(low, high),
                        sized.apply(size -> size >= low && size <= high));
        };
    }

    @Test
    void itPassesTheRowsThatSomeMemberDoes() {
        List<Item> items = save(200);
        Random random = new Random(1);
        for (int round = 0; round < 100; round++) {
            List<Member> members = Stream.generate(() -> draw(random))
                    .limit(5 + random.nextInt(20))
                    .toList();

            assertThat(findAny(members.stream().map(Member::criteria)))
                    .as("round %d", round)
                    .containsExactlyInAnyOrderElementsOf(items.stream()
                            .filter(item -> members.stream().anyMatch(member -> member.test.test(item)))
                            .toList());
        }
    }

    @Test
    void eachRowMeetsFewOfManyRanges() {
        int count = 4000;
        save(count);
        comparisons.set(0);

        assertThat(findAny(IntStream.range(0, count / 2)
                        .mapToObj(i -> Criteria.where(Item::rank).between(new Rank(2 * i), new Rank(2 * i)))))
                .hasSize(count / 2);
        assertThat(comparisons).hasValueLessThan(100L * count);
    }
}
