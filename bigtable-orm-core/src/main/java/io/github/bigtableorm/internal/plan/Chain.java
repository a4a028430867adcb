package io.github.bigtableorm.internal.plan;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An immutable list that grows at its end in constant time, so that long chains of builder calls stay linear.
 *
 * @param <E> each element
 */
public final class Chain<E> {

    private static final Chain<?> EMPTY = new Chain<>(null, List.of());

    private final @Nullable Chain<E> before;
    private final List<E> last;

    private Chain(@Nullable Chain<E> before, List<E> last) {
        this.before = before;
        this.last = last;
    }

    @SuppressWarnings("unchecked")
    public static <E> Chain<E> empty() {
        return (Chain<E>) EMPTY;
    }

    public Chain<E> plus(List<E> more) {
        return new Chain<>(this, more);
    }

    public List<E> toList() {
        Deque<List<E>> parts = new ArrayDeque<>();
        for (Chain<E> link = this; link != null; link = link.before) {
            if (!link.last.isEmpty()) {
                parts.addFirst(link.last);
            }
        }
        return parts.size() == 1 ? parts.getFirst() : ImmutableList.copyOf(Iterables.concat(parts));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Chain<?> that && toList().equals(that.toList());
    }

    @Override
    public int hashCode() {
        return toList().hashCode();
    }
}
