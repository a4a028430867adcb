package io.github.bigtableorm.model;

import io.github.bigtableorm.mapping.Versioned;
import io.github.bigtableorm.query.Update;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Makes up changes in the form that the {@link Spec} takes, and turns them into the library's arguments. */
final class Changes {

    private static final List<String> STATES = List.of("NEW", "NEW", "TAKEN", "EXPIRED", "EXPIRED");
    private static final List<String> KEYS = List.of("a", "b", "c", "d");

    private final Shape shape;
    private final Random random;
    private final Ledger ledger;

    Changes(Shape shape, Random random, Ledger ledger) {
        this.shape = shape;
        this.random = random;
        this.ledger = ledger;
    }

    static Map<String, Object> of(String name, @Nullable Object value) {
        Map<String, Object> change = new LinkedHashMap<>();
        change.put(name, value);
        return change;
    }

    static @Nullable String tokenOf(Map<String, Object> change) {
        return change.values().stream()
                .map(String::valueOf)
                .filter(value -> value.startsWith("w"))
                .findFirst()
                .orElse(null);
    }

    Map<String, Object> signed(String name, @Nullable Object value) {
        Map<String, Object> change = of("note", ledger.nextToken());
        change.put(name, value);
        return change;
    }

    String state() {
        return STATES.get(random.nextInt(STATES.size()));
    }

    String entry() {
        return "tags." + KEYS.get(random.nextInt(KEYS.size()));
    }

    /** Unique in the round, and in no order. */
    int number() {
        return (1 + random.nextInt(9)) * 10_000 + ledger.nextNumber();
    }

    /** A value for each property that a save writes, some of them kept from a loaded entity. */
    Map<String, Object> whole(@Nullable Object loaded) {
        Map<String, Object> before = loaded == null ? Map.of() : shape.observe(loaded);
        Map<String, Object> change = signed("state", random.nextInt(8) == 0 ? null : state());
        if (shape.has("best")) {
            change.put("best", random.nextInt(4) == 0 ? null : number());
        }
        if (shape.has("level")) {
            if (before.get("level") instanceof Integer level && random.nextInt(3) == 0) {
                change.put("level", new Spec.Loaded(level));
            } else if (random.nextInt(5) > 0) {
                change.put("level", number());
            }
        }
        if (shape.has("log")) {
            change.put("log", new Spec.Appended(number(), (List<?>) before.getOrDefault("log", List.of())));
        }
        if (shape.has("tags")) {
            change.put("tags", null);
            for (String key : KEYS) {
                if (random.nextBoolean()) {
                    change.put("tags." + key, before.getOrDefault("tags." + key, change.get("note")));
                }
            }
        }
        return change;
    }

    /** An import also sets what a save leaves alone. */
    Map<String, Object> record() {
        Map<String, Object> change = whole(null);
        if (shape.has("level")) {
            change.put("level", number());
        }
        if (shape.has("version")) {
            change.put(
                    "version",
                    shape.typeOf("version") == UUID.class
                            ? new UUID(random.nextLong(), random.nextLong())
                            : (Object) random.nextLong(1, 4));
        }
        for (String counter : List.of("hits", "total")) {
            if (shape.has(counter)) {
                change.put(counter, (long) number());
            }
        }
        return change;
    }

    Object entity(String id, Map<String, Object> change, @Nullable Object loaded, @Nullable Object version) {
        Map<String, Object> values = shape.stored(change);
        values.put("id", id);
        values.put("version", version);
        values.put("hits", shape.get(loaded, "hits"));
        values.put("total", shape.get(loaded, "total"));
        if (change.get("level") instanceof Integer level) {
            values.put("level", Versioned.of(level));
        } else {
            values.put("level", change.containsKey("level") ? shape.get(loaded, "level") : Versioned.empty());
        }
        if (change.get("log") instanceof Spec.Appended appended) {
            List<Object> log = new ArrayList<>(List.of(Versioned.of(appended.element())));
            if (loaded != null) {
                log.addAll((List<?>) shape.get(loaded, "log"));
            }
            values.put("log", log);
        }
        return shape.create(values);
    }

    Update<Object> update(Map<String, Object> change) {
        Update<Object> update = Update.of(shape.type());
        for (Map.Entry<String, Object> entry : change.entrySet()) {
            String name = entry.getKey();
            Object value = entry.getValue();
            if (name.startsWith("tags.")) {
                for (String key : shape.storedKeys(name.substring("tags.".length()))) {
                    update = value == null ? update.removeEntry("tags", key) : update.put("tags", key, value);
                }
            } else if (value == null) {
                update = update.remove(name);
            } else if (name.equals("level")) {
                update = update.set(name, Versioned.of(value));
            } else {
                update = update.set(name, name.equals("state") ? shape.storedState((String) value) : value);
            }
        }
        return update;
    }
}
