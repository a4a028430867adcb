package io.github.bigtableorm.internal.row;

import static com.google.cloud.bigtable.data.v2.models.Filters.FILTERS;
import static io.github.bigtableorm.internal.row.CellFilters.FIRST_CELL;
import static io.github.bigtableorm.internal.row.CellFilters.NEWEST;
import static io.github.bigtableorm.internal.row.CellFilters.NO_VALUES;
import static io.github.bigtableorm.internal.row.CellFilters.anyOf;
import static io.github.bigtableorm.internal.row.CellFilters.chain;

import com.google.cloud.bigtable.data.v2.models.Filters.Filter;
import com.google.protobuf.ByteString;
import io.github.bigtableorm.codec.Encoding;
import io.github.bigtableorm.internal.bytes.ByteRange;
import io.github.bigtableorm.internal.model.ColumnId;
import io.github.bigtableorm.internal.model.ColumnLayout;
import io.github.bigtableorm.internal.model.EntityModel;
import io.github.bigtableorm.internal.model.ServiceLimits;
import io.github.bigtableorm.internal.model.Slot;
import io.github.bigtableorm.internal.model.Stamps;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The filters that select an entity's cells. They may let more through than is needed; the reader decides. */
public final class ReadFilters {

    /** Longer qualifiers are cut in a filter that would otherwise be too large, which only widens it. */
    private static final int MAX_BOUND = 64;

    private static final int MAX_COMPARED_VALUE = 1024;
    private static final int MAX_NAMED_ENTRIES = 256;

    /** JSON with white space around it or an escape in it: the only other spellings of a simple value. */
    private static final String OTHER_SPELLING = "\\s\\C*|\\C*\\s|\\C*\\\\\\C*";

    private final EntityModel<?> model;
    private final ColumnLayout columns;
    private final Stamps stamps;
    private final Filter format;
    private final Map<Slot, Filter> bySlot = new ConcurrentHashMap<>();
    private volatile boolean namesEachColumn;
    private volatile @Nullable Cached cached;

    private record Cached(
            boolean sharesRows,
            boolean namesEachColumn,
            Filter entity,
            Filter existence,
            @Nullable Filter anyOwnCell) {}

    public ReadFilters(EntityModel<?> model, Stamps stamps) {
        this.stamps = stamps;
        this.model = model;
        this.columns = model.columns();
        this.format = CellFilters.frozen(chain(CellFilters.column(columns.format()), NEWEST));
    }

    /**
     * One range for each family is the cheapest filter, until rows turn out to hold much that is not the entity's
     * between its columns. From then on each column is named.
     */
    void nameEachColumn() {
        namesEachColumn = true;
    }

    /** All that a read of the whole entity needs. */
    public Filter entity() {
        return columns.expires() ? buildEntity() : cached().entity;
    }

    /** Enough to tell whether the entity exists. Unless it has patches, no value is fetched. */
    public Filter existence() {
        return columns.expires() ? only(Set.of()) : cached().existence;
    }

    private Cached cached() {
        Cached current = cached;
        if (current == null || current.sharesRows != model.sharesRows() || current.namesEachColumn != namesEachColumn) {
            Filter anyOwn = anyCellBut(Set.of(), Set.of());
            current = new Cached(
                    model.sharesRows(),
                    namesEachColumn,
                    CellFilters.frozen(buildEntity()),
                    CellFilters.frozen(!model.patches().isEmpty() ? NEWEST : anyOwn != null ? anyOwn : anyCellInSpan()),
                    anyOwn == null ? null : CellFilters.frozen(anyOwn));
            cached = current;
        }
        return current;
    }

    private Filter buildEntity() {
        if (!model.patches().isEmpty()) {
            return newestOfAll(columns.slots());
        }
        Selection all = new Selection(columns.slots()).withMarker().with(columns.format());
        return withVersions(all.filter(namesEachColumn || model.sharesRows()), columns.slots());
    }

    /** Patches may ask for any column. Older versions are fetched only of the slots that show them. */
    private Filter newestOfAll(Collection<Slot> slots) {
        Filter filter = withVersions(FILTERS.pass(), slots);
        return CellFilters.sizeOf(filter) <= CellFilters.BUDGET ? filter : FILTERS.pass();
    }

    /** As {@link #entity}, with all versions of some more columns. */
    public Filter entityWithVersionsOf(Set<ColumnId> more) {
        Filter filter = anyOf(Stream.concat(Stream.of(entity()), more.stream().map(CellFilters::column))
                .toList());
        return CellFilters.sizeOf(filter) < ServiceLimits.FILTER_BYTES ? filter : FILTERS.pass();
    }

    private Filter withVersions(Filter selection, Collection<Slot> slots) {
        List<Filter> branches = new ArrayList<>(List.of(chain(selection, NEWEST)));
        for (Slot slot : slots) {
            if (columns.readVersions(slot) != 1) {
                branches.add(chain(visible(slot), CellFilters.versions(columns.readVersions(slot))));
            }
        }
        return anyOf(branches);
    }

    /** The given slots, and one cell of the others without its value, to show a row in which these are all absent. */
    public Filter only(Set<Slot> slots) {
        if (!model.patches().isEmpty()) {
            return newestOfAll(slots);
        }
        return slots.isEmpty() ? anyCell() : onlyIfCurrent(slots);
    }

    /**
     * What a write decides on, in a row that needs no patch: whether the entity is there, the format version, some slots'
     * values, others' qualifiers and times, and what some more filters pass.
     */
    public Filter forWrite(Set<Slot> values, Set<Slot> names, List<Filter> more) {
        List<Filter> branches = new ArrayList<>(more);
        branches.add(onlyIfCurrent(values));
        if (!names.isEmpty()) {
            branches.add(chain(new Selection(names).filter(true), NEWEST, NO_VALUES));
        }
        Filter filter = anyOf(branches);
        return CellFilters.sizeOf(filter) < ServiceLimits.FILTER_BYTES ? filter : entity();
    }

    /** As {@link #only}, with the format version, for a row that needs no patch. */
    private Filter onlyIfCurrent(Set<Slot> slots) {
        Filter wanted = withVersions(new Selection(slots).with(columns.format()).filter(true), slots);
        Filter other = anyCellBut(slots, Set.of());
        return anyOf(List.of(wanted, other != null ? other : anyCell()));
    }

    /** One cell of the entity, without its value. With too many columns to name, the newest of each in their span. */
    public Filter anyCell() {
        Filter exact = anyOwnCell();
        return exact != null ? exact : anyCellInSpan();
    }

    private Filter anyCellInSpan() {
        return chain(new Selection(columns.slots()).withMarker().spans(), NEWEST, NO_VALUES);
    }

    /** As {@link #anyCell}, or null if there are too many columns to name. */
    public @Nullable Filter anyOwnCell() {
        return columns.expires() ? anyCellBut(Set.of(), Set.of()) : cached().anyOwnCell;
    }

    /** The cells of a column that are not past its family's age. */
    public Filter unexpired(ColumnId column) {
        return new Selection(List.of()).with(column).exact();
    }

    /** One cell of the entity outside the given slots and columns, without its value. Null if too many to name. */
    public @Nullable Filter anyCellBut(Set<Slot> slots, Set<ColumnId> entries) {
        Selection others = new Selection(columns.slots().stream()
                        .filter(slot -> !slots.contains(slot))
                        .toList())
                .withMarker();
        if (entries.size() > MAX_NAMED_ENTRIES) {
            return null;
        }
        for (ColumnId entry : entries) {
            others.ranges.computeIfPresent(
                    entry.family(),
                    (family, ranges) ->
                            ByteRange.intersect(ByteRange.union(ranges), ByteRange.except(entry.qualifier())));
        }
        Filter exact = others.exact();
        return CellFilters.sizeOf(exact) <= CellFilters.BUDGET ? chain(exact, FIRST_CELL, NO_VALUES) : null;
    }

    /** The format version, and some cell to show a row that has none. */
    public Filter formatOfEachRow() {
        return anyOf(List.of(format(), chain(FIRST_CELL, NO_VALUES)));
    }

    /** The format version alone. */
    private Filter format() {
        return format;
    }

    /** In a row that needs no patch: the entity, but of each versioned column the versions that were newest before a time, or for 0 at all. */
    public Filter asOf(long endMicros) {
        List<Slot> others = columns.slots().stream()
                .filter(slot -> !slot.kind().keepsHistory())
                .toList();
        Filter present =
                new Selection(others).withMarker().with(columns.format()).filter(true);
        List<Filter> branches = new ArrayList<>(List.of(withVersions(present, others)));
        for (Slot slot : columns.slots()) {
            if (slot.kind().keepsHistory()) {
                branches.add(versions(slot, 0, endMicros, slot.versions()));
            }
        }
        Filter filter = anyOf(branches);
        return CellFilters.sizeOf(filter) < ServiceLimits.FILTER_BYTES
                ? filter
                : new Selection(columns.slots())
                        .withMarker()
                        .with(columns.format())
                        .spans();
    }

    /** Versions of one column in a range of time, and the format version. An end or a count of 0 is no bound. */
    public Filter history(Slot slot, long fromMicros, long toMicros, int count) {
        return anyOf(List.of(versions(slot, fromMicros, toMicros, count), format()));
    }

    private Filter versions(Slot slot, long fromMicros, long toMicros, int count) {
        return chain(
                visible(slot),
                CellFilters.versions(columns.keptVersions(slot)),
                fromMicros == 0 && toMicros == 0 ? FILTERS.pass() : CellFilters.times(fromMicros, toMicros),
                CellFilters.versions(count));
    }

    /** The first entries of dynamic columns in some ranges of their keys, all for a count of 0, and the format version. */
    public Filter slice(Slot slot, List<ByteRange> keys, int count) {
        List<ByteRange> qualifiers = keys.stream()
                .map(range -> range.under(slot.column().qualifier()))
                .toList();
        Selection selection = new Selection(List.of());
        selection.ranges.put(slot.family(), ByteRange.intersect(qualifiers, columns.qualifiers(slot)));
        Filter exact = selection.exact();
        boolean fits = CellFilters.sizeOf(exact) <= CellFilters.BUDGET;
        Filter entries = chain(
                fits ? exact : selection.spans(),
                NEWEST,
                fits && count > 0 ? FILTERS.limit().cellsPerRow(count) : FILTERS.pass());
        return anyOf(List.of(entries, format()));
    }

    /** Passes a cell only if the newest of a column is exactly the given bytes, which are short. */
    public Filter newestIs(Slot slot, ByteString value) {
        return chain(visible(slot), NEWEST, CellFilters.values(ByteRange.only(value)));
    }

    /** The stored form of a value if it is short enough to compare on the server, and null if not. */
    public @Nullable ByteString comparable(Slot slot, Object value) {
        try {
            ByteString bytes = slot.codec().encode(value);
            return bytes.size() <= MAX_COMPARED_VALUE ? bytes : null;
        } catch (RuntimeException cannotBeStored) {
            return null;
        }
    }

    /** Narrows a filter to rows in which a column may equal a value, if the server can tell; it never drops a match. */
    public Filter whereEqual(Filter filter, Slot slot, Object value) {
        Class<?> type = slot.valueClass();
        boolean json = slot.encoding() == Encoding.JSON;
        boolean oneSpelling = json
                ? model.codecs().hasOneJsonSpelling(type)
                : slot.encoding() != null
                        && (type == String.class
                                || type.isEnum()
                                || (slot.encoding() == Encoding.BINARY
                                        && (type == Long.class || type == Integer.class)));
        // An absent cell reads as zero or false, and JSON may write zero as -0.
        boolean absenceMatches = value.equals(false) || (value instanceof Number number && number.longValue() == 0);
        ByteString bytes = oneSpelling && !absenceMatches && model.patches().isEmpty() ? comparable(slot, value) : null;
        if (bytes == null || !slot.kind().isOneCell()) {
            return filter;
        }
        List<Filter> spellings = new ArrayList<>(List.of(CellFilters.values(ByteRange.only(bytes))));
        if (json) {
            if (!bytes.isValidUtf8() || bytes.toStringUtf8().contains("\\")) {
                return filter;
            }
            spellings.add(FILTERS.value().regex(OTHER_SPELLING));
        }
        Filter narrowed = FILTERS.condition(chain(CellFilters.column(slot.column()), NEWEST, anyOf(spellings)))
                .then(filter);
        return CellFilters.sizeOf(narrowed) < ServiceLimits.FILTER_BYTES ? narrowed : filter;
    }

    private Filter visible(Slot slot) {
        return columns.expires()
                ? new Selection(List.of(slot)).filter(true)
                : bySlot.computeIfAbsent(slot, key -> CellFilters.frozen(new Selection(List.of(slot)).filter(true)));
    }

    /** Qualifiers by family, less the cells that are past their family's age. */
    private final class Selection {

        private final Map<String, List<ByteRange>> ranges = new TreeMap<>();

        Selection(Collection<Slot> slots) {
            slots.forEach(slot -> ranges.computeIfAbsent(slot.family(), family -> new ArrayList<>())
                    .addAll(columns.qualifiers(slot)));
        }

        Selection with(ColumnId column) {
            ranges.computeIfAbsent(column.family(), family -> new ArrayList<>())
                    .add(ByteRange.only(column.qualifier()));
            return this;
        }

        Selection withMarker() {
            return model.ownsMarker() ? with(columns.marker()) : this;
        }

        Filter filter(boolean preferExact) {
            Filter exact = preferExact ? exact() : null;
            return exact != null && CellFilters.sizeOf(exact) <= CellFilters.BUDGET ? exact : spans();
        }

        Filter exact() {
            return build(UnaryOperator.identity());
        }

        Filter spans() {
            return build(union -> {
                ByteString start = union.get(0).start();
                ByteRange span = new ByteRange(
                        start.substring(0, Math.min(start.size(), MAX_BOUND)),
                        union.get(union.size() - 1).end());
                return List.of(span.shortenedTo(MAX_BOUND));
            });
        }

        private Filter build(UnaryOperator<List<ByteRange>> simplify) {
            long now = stamps.now();
            List<Filter> families = new ArrayList<>();
            ranges.forEach((family, qualifiers) -> {
                if (!qualifiers.isEmpty()) {
                    Filter filter = anyOf(simplify.apply(ByteRange.union(qualifiers)).stream()
                            .map(range -> CellFilters.columns(family, range))
                            .toList());
                    long floor = columns.floorMicros(family, now);
                    families.add(floor == 0 ? filter : chain(filter, CellFilters.times(floor, 0)));
                }
            });
            return anyOf(families);
        }
    }
}
