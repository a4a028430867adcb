package io.github.bigtableorm.model;

import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One entity as a correct store holds it.
 *
 * @param values by property, with map entries as {@code tags.a}; without nulls and counters at 0
 * @param levels every version that the versioned column has had since the entity was last deleted
 */
record RowState(boolean exists, Map<String, Object> values, Set<Integer> levels) {

    static final RowState ABSENT = new RowState(false, Map.of(), Set.of());

    @Nullable
    Object get(String name) {
        return values.get(name);
    }

    long counter(String name) {
        return (Long) values.getOrDefault(name, 0L);
    }

    boolean holds(String name) {
        return name.equals("level")
                ? !levels.isEmpty()
                : values.keySet().stream().anyMatch(key -> covers(name, key));
    }

    /** Null removes the value or, for a map, all its entries. The entity exists afterwards in either case. */
    RowState with(String name, @Nullable Object value) {
        Map<String, Object> changed = new TreeMap<>(values);
        if (value == null) {
            changed.keySet().removeIf(key -> covers(name, key));
        } else {
            changed.put(name, value);
        }
        return new RowState(true, changed, levels);
    }

    RowState withLevelInHistory(int level) {
        Set<Integer> more = new HashSet<>(levels);
        more.add(level);
        return new RowState(true, values, more);
    }

    private static boolean covers(String name, String key) {
        return key.equals(name) || key.startsWith(name + ".");
    }

    @Override
    public String toString() {
        return exists ? values.toString() : "absent";
    }
}
