package io.github.bigtableorm.model;

import io.github.bigtableorm.mapping.Column;
import io.github.bigtableorm.mapping.Counter;
import io.github.bigtableorm.mapping.DynamicColumns;
import io.github.bigtableorm.mapping.Table;
import io.github.bigtableorm.mapping.Versioned;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.springframework.data.annotation.Id;
import org.springframework.data.annotation.Version;

/**
 * The entities under test. A property's name tells the model what it is. Each has a {@code note}, which every save
 * fills with a token of its own, and a {@code state}. A {@code log} needs a lock.
 */
public final class Entities {

    static final String TABLE = "rows";

    private Entities() {}

    @Table(value = TABLE, family = "d")
    public record Plain(@Id String id, String note, String state, Integer best) {}

    @Table(value = TABLE, family = "d")
    public record Locked(@Id String id, @Version Long version, String note, String state, Integer best) {}

    @Table(value = TABLE, family = "d")
    public record UuidLocked(@Id String id, @Version UUID version, String note, String state, Integer best) {}

    @Table(value = TABLE, family = "d")
    public record Levelled(
            @Id String id,
            String note,
            String state,
            @Column(family = "h") Versioned<Integer> level) {}

    @Table(value = TABLE, family = "d")
    public record LockedLevel(
            @Id String id,
            @Version Long version,
            String note,
            String state,
            @Column(family = "h") Versioned<Integer> level) {}

    @Table(value = TABLE, family = "d")
    public record Logged(
            @Id String id,
            @Version Long version,
            String note,
            String state,
            @Column(family = "h") List<Versioned<Integer>> log) {}

    @Table(value = TABLE, family = "d")
    public record Counted(
            @Id String id,
            String note,
            String state,
            @Column(family = "c") @Counter long hits,
            @Column(family = "s") @Counter(aggregate = true) long total) {}

    @Table(value = TABLE, family = "d")
    public record PrefixedMap(
            @Id String id,
            String note,
            String state,
            @DynamicColumns(prefix = "t#") Map<String, String> tags) {}

    @Table(value = TABLE, family = "d")
    public record MapAlone(
            @Id String id,
            String note,
            String state,
            @DynamicColumns(family = "t") Map<String, String> tags) {}

    @Table(value = TABLE, family = "d")
    public record MapBesideColumns(
            @Id String id,
            String note,
            String state,
            @DynamicColumns Map<String, String> tags) {}

    /** Shares its row, and one family, with {@link PrefixedMap}. */
    @Table(value = TABLE, family = "n")
    public record Neighbour(
            @Id String id,
            String note,
            String state,
            @Column(family = "d") Integer best) {}

    @Table(value = TABLE, family = "d")
    public record Patched(
            @Id String id,
            String note,
            String state,
            @Column(family = "c") @Counter long hits,
            @Column(family = "h") Versioned<Integer> level) {}

    @Table(value = TABLE, family = "d")
    public record Everything(
            @Id String id,
            String note,
            String state,
            Integer best,
            @Column(family = "h") Versioned<Integer> level,
            @Column(family = "c") @Counter long hits,
            @Column(family = "s") @Counter(aggregate = true) long total,
            @DynamicColumns(prefix = "t#") Map<String, String> tags) {}

    @Table(value = TABLE, family = "d")
    public record EverythingLocked(
            @Id String id,
            @Version Long version,
            String note,
            String state,
            Integer best,
            @Column(family = "h") Versioned<Integer> level,
            @Column(family = "c") @Counter long hits,
            @Column(family = "s") @Counter(aggregate = true) long total,
            @DynamicColumns(prefix = "t#") Map<String, String> tags) {}
}
