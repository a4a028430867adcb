package io.github.bigtableorm.model;

import io.github.bigtableorm.mapping.RowPatch;
import java.util.Arrays;
import java.util.List;

/**
 * The entities that share each row of a round.
 *
 * @param patches for the first entity, whose rows then start in the old format
 */
record Scenario(String name, List<Shape> shapes, List<RowPatch<?>> patches) {

    static List<Scenario> all() {
        return List.of(
                of("plain", Entities.Plain.class),
                of("locked", Entities.Locked.class),
                of("locked-uuid", Entities.UuidLocked.class),
                of("versioned", Entities.Levelled.class),
                of("versioned-locked", Entities.LockedLevel.class),
                of("versioned-list", Entities.Logged.class),
                of("counters", Entities.Counted.class),
                of("map-prefixed", Entities.PrefixedMap.class),
                of("map-alone", Entities.MapAlone.class),
                of("map-beside-columns", Entities.MapBesideColumns.class),
                new Scenario("map-wide", List.of(new Shape(Entities.PrefixedMap.class, true)), List.of()),
                of("shared-row", Entities.PrefixedMap.class, Entities.Neighbour.class),
                of("patched", Entities.Patched.class).with(new OldRows.Patch<Entities.Patched>() {}),
                of("everything", Entities.Everything.class).with(new OldRows.Patch<Entities.Everything>() {}),
                of("everything-locked", Entities.EverythingLocked.class)
                        .with(new OldRows.Patch<Entities.EverythingLocked>() {}));
    }

    private static Scenario of(String name, Class<?>... entities) {
        return new Scenario(
                name,
                Arrays.stream(entities).map(type -> new Shape(type, false)).toList(),
                List.of());
    }

    private Scenario with(RowPatch<?> patch) {
        return new Scenario(name, shapes, List.of(patch));
    }

    boolean patched() {
        return !patches.isEmpty();
    }
}
