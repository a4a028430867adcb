package io.github.bigtableorm.internal.model;

import static java.util.Objects.requireNonNull;

import com.google.protobuf.ByteString;
import io.github.bigtableorm.codec.Encoding;
import io.github.bigtableorm.internal.bytes.ByteRange;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The columns of an entity: its slots, the library's own two, and their families. */
public final class ColumnLayout {

    private final List<Slot> slots;
    private final Map<String, Slot> byName = new HashMap<>();
    private final Map<Slot, List<ByteRange>> qualifiers = new HashMap<>();
    private final Map<String, FamilyLayout> families;
    private final ColumnId marker;
    private final ColumnId format;
    private final ColumnId placeholder;
    private final @Nullable Slot lock;
    private final boolean expires;

    ColumnLayout(List<Slot> slots, Map<String, FamilyLayout> families, String defaultFamily, String reservedPrefix) {
        this.slots = List.copyOf(slots);
        this.families = families;
        this.marker = ColumnId.of(defaultFamily, reservedPrefix + "e");
        this.format = ColumnId.of(defaultFamily, reservedPrefix + "v");
        this.placeholder = slots.stream()
                .filter(slot -> slot.kind() == Slot.Kind.PLAIN && slot.encoding() == Encoding.JSON && slot.writable())
                .map(Slot::column)
                .findFirst()
                .orElse(marker);
        this.lock = slots.stream()
                .filter(slot -> slot.kind() == Slot.Kind.LOCK)
                .findFirst()
                .orElse(null);
        this.expires = families.values().stream().anyMatch(family -> family.maxAge() != null);
        for (Slot slot : slots) {
            byName.put(slot.name(), slot);
            qualifiers.put(
                    slot,
                    slot.kind() == Slot.Kind.DYNAMIC
                            ? unclaimed(slot)
                            : List.of(ByteRange.only(slot.column().qualifier())));
        }
    }

    private List<ByteRange> unclaimed(Slot dynamic) {
        List<ByteRange> ranges = List.of(ByteRange.prefix(dynamic.column().qualifier()));
        List<ColumnId> claimed = new ArrayList<>(List.of(marker, format));
        slots.stream().filter(slot -> slot.kind() != Slot.Kind.DYNAMIC).forEach(slot -> claimed.add(slot.column()));
        for (ColumnId column : claimed) {
            if (column.family().equals(dynamic.family())) {
                ranges = ByteRange.intersect(ranges, ByteRange.except(column.qualifier()));
            }
        }
        return ranges;
    }

    /** In the order of declaration. */
    public List<Slot> slots() {
        return slots;
    }

    public @Nullable Slot slot(String property) {
        return byName.get(property);
    }

    /** The {@code @Version} property, if there is one. */
    public @Nullable Slot lock() {
        return lock;
    }

    /** Where an empty cell keeps an entity with nothing to store in existence: its first JSON column, or the marker. */
    public ColumnId placeholder() {
        return placeholder;
    }

    /** The placeholder of an entity with no JSON column. */
    public ColumnId marker() {
        return marker;
    }

    /** The column that holds the format version. */
    public ColumnId format() {
        return format;
    }

    public Collection<FamilyLayout> families() {
        return families.values();
    }

    public @Nullable FamilyLayout family(String name) {
        return families.get(name);
    }

    /** Whether any family has a maximum age. */
    public boolean expires() {
        return expires;
    }

    /** Whether a family has a maximum age. */
    public boolean expires(String family) {
        FamilyLayout layout = families.get(family);
        return layout != null && layout.maxAge() != null;
    }

    /** The oldest visible timestamp of a family, in microseconds. */
    public long floorMicros(String family, long nowMillis) {
        FamilyLayout layout = families.get(family);
        return layout == null ? 0 : layout.floorMicros(nowMillis);
    }

    /** How many versions of a slot's column its family keeps, or 0 for all. */
    public int keptVersions(Slot slot) {
        return requireNonNull(families.get(slot.family())).maxVersions();
    }

    /** How many versions of a slot's column a read fetches, or 0 for all. */
    public int readVersions(Slot slot) {
        return slot.versions() > 0 ? slot.versions() : keptVersions(slot);
    }

    /** The qualifiers that belong to a slot. Those of dynamic columns leave out the entity's other columns. */
    public List<ByteRange> qualifiers(Slot slot) {
        return requireNonNull(qualifiers.get(slot));
    }

    public boolean owns(Slot slot, String family, ByteString qualifier) {
        if (slot.family().equals(family)) {
            for (ByteRange range : qualifiers(slot)) {
                if (range.contains(qualifier)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** The slot that a column belongs to, if any. */
    public @Nullable Slot ownerOf(ColumnId column) {
        return slots.stream()
                .filter(slot -> owns(slot, column.family(), column.qualifier()))
                .findFirst()
                .orElse(null);
    }
}
