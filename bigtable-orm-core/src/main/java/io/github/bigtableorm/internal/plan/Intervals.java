package io.github.bigtableorm.internal.plan;

import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Members of an {@code or} that bound one property, as an interval tree: a row meets only those that span its value. */
final class Intervals implements Predicate<Candidate> {

    private final Operand operand;
    private final Comparator<@Nullable Object> lows;
    private final Comparator<@Nullable Object> highs;
    private final List<Member> members;

    /** For the middle member of each halving, the highest bound in that whole part. */
    private final @Nullable Object[] highest;

    /** A test that passes nothing outside its bounds. Null is no bound. */
    record Member(@Nullable Object low, @Nullable Object high, Predicate<Candidate> test) {

        Member bounded(Operator operator, List<@Nullable Object> arguments) {
            return switch (operator) {
                case BETWEEN -> new Member(arguments.get(0), arguments.get(1), test);
                case LESS_THAN, LESS_THAN_OR_EQUAL -> new Member(low, arguments.get(0), test);
                default -> new Member(arguments.get(0), high, test);
            };
        }
    }

    Intervals(Operand operand, List<Member> unsorted) {
        this.operand = operand;
        this.lows = Comparator.nullsFirst(operand.comparator());
        this.highs = Comparator.nullsLast(operand.comparator());
        this.members = unsorted.stream()
                .sorted((one, other) -> lows.compare(one.low, other.low))
                .toList();
        this.highest = new Object[members.size()];
        noteHighest(0, members.size());
    }

    private @Nullable Object noteHighest(int from, int to) {
        int middle = (from + to) >>> 1;
        Object high = members.get(middle).high;
        if (from < middle) {
            high = higher(high, noteHighest(from, middle));
        }
        if (middle + 1 < to) {
            high = higher(high, noteHighest(middle + 1, to));
        }
        highest[middle] = high;
        return high;
    }

    private @Nullable Object higher(@Nullable Object one, @Nullable Object other) {
        return highs.compare(one, other) >= 0 ? one : other;
    }

    @Override
    public boolean test(Candidate candidate) {
        Object value = operand.getter().apply(candidate);
        return value != null && passesAny(candidate, value, 0, members.size());
    }

    private boolean passesAny(Candidate candidate, Object value, int from, int to) {
        int middle = (from + to) >>> 1;
        if (from == to || highs.compare(highest[middle], value) < 0) {
            return false;
        }
        Member member = members.get(middle);
        return passesAny(candidate, value, from, middle)
                || (lows.compare(member.low, value) <= 0
                        && (member.test.test(candidate) || passesAny(candidate, value, middle + 1, to)));
    }
}
