package io.github.bigtableorm.internal.model;

import io.github.bigtableorm.internal.bytes.ByteRange;
import java.util.Objects;
import java.util.function.Consumer;

/** The rules between two entities in one table. */
public final class Neighbours {

    private Neighbours() {}

    static boolean overlap(ColumnLayout columns, Slot slot, ColumnLayout otherColumns, Slot other) {
        return slot.family().equals(other.family())
                && !ByteRange.intersect(columns.qualifiers(slot), otherColumns.qualifiers(other))
                        .isEmpty();
    }

    /** Faults for any two entities in one table, whatever their keys. */
    public static void checkFamilies(EntityModel<?> model, EntityModel<?> other, Consumer<String> faults) {
        for (FamilyLayout mine : model.columns().families()) {
            FamilyLayout theirs = other.columns().family(mine.name());
            if (theirs != null
                    && (mine.aggregate() != theirs.aggregate()
                            || !Objects.equals(mine.maxAge(), theirs.maxAge())
                            || ((mine.declaresVersions() || theirs.declaresVersions())
                                    && mine.maxVersions() != theirs.maxVersions()))) {
                faults.accept(
                        "family '%s' is also used by %s, with another retention or type. Declare the same @Family on both, or use two families."
                                .formatted(mine.name(), other.name()));
            }
        }
    }

    /** Faults for two entities whose keys can be equal. */
    public static void checkSharedRows(EntityModel<?> model, EntityModel<?> other, Consumer<String> faults) {
        ColumnLayout mine = model.columns();
        ColumnLayout theirs = other.columns();
        String keys = "its key %s can equal the key %s of %s".formatted(model.key(), other.key(), other.name());
        boolean shareColumn = false;
        for (Slot slot : mine.slots()) {
            if (theirs.slots().stream().anyMatch(each -> overlap(mine, slot, theirs, each))) {
                shareColumn = true;
                faults.accept(
                        "property '%s': %s, which also uses column %s. Give the keys different constants, or the columns different names."
                                .formatted(slot.name(), keys, slot.column()));
            }
        }
        if (!shareColumn && (claimsReserved(model, other) || claimsReserved(other, model))) {
            faults.accept(
                    "%s, and the library's own columns of one would count as the other's. Give them different default families, or set reservedPrefix on one @Table."
                            .formatted(keys));
        }
    }

    private static boolean claimsReserved(EntityModel<?> model, EntityModel<?> other) {
        ColumnLayout mine = model.columns();
        ColumnLayout theirs = other.columns();
        return mine.placeholder().equals(theirs.placeholder())
                || mine.ownerOf(theirs.marker()) != null
                || mine.ownerOf(theirs.format()) != null
                || (!other.patches().isEmpty() && mine.format().equals(theirs.format()));
    }
}
