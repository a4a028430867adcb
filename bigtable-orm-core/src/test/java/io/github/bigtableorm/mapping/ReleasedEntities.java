package io.github.bigtableorm.mapping;

import io.github.bigtableorm.codec.Encoding;
import io.github.bigtableorm.testbed.Store;
import java.util.List;
import java.util.Map;
import org.springframework.data.annotation.Id;
import org.springframework.data.annotation.Version;

/** The entities that wrote {@code format-1/rows.jsonl}. Like that file, their mapping must not change. */
final class ReleasedEntities {

    private ReleasedEntities() {}

    @Table(value = "plain", family = "d")
    record Plain(
            @Id String id,
            String name,
            List<Integer> sizes,
            @Column(encoding = Encoding.BINARY) Long weight,
            @Column(encoding = Encoding.TEXT) Boolean ripe) {}

    /** With no JSON column, an empty one is kept in being by {@code _e}. */
    @Table(value = "binary", family = "d", encoding = Encoding.BINARY)
    record Binary(@Id String id, String name) {}

    @Table(value = "locked", family = "d")
    record Locked(@Id String id, @Version Long version, String name) {}

    @Table(value = "history", family = "h")
    record Historic(
            @Id String id,
            Versioned<Integer> height,
            @Column(versioned = true) String mood,
            List<Versioned<String>> log) {}

    @Table(value = "counted", family = "d")
    record Counted(
            @Id String id,
            String name,
            @Column(family = "c") @Counter long hits,
            @Column(family = "s") @Counter(aggregate = true) long total) {}

    @Table(value = "maps", family = "d")
    record Maps(
            @Id String id,
            String name,
            @DynamicColumns(prefix = "t#") Map<String, String> tags,
            @DynamicColumns(family = "m") Map<Integer, String> alone) {}

    @Table(value = "beside", family = "d")
    record Beside(
            @Id String id, String name, @DynamicColumns Map<String, String> rest) {}

    @Table(value = "patched", family = "d")
    record Patched(
            @Id String id,
            String fullName,
            @Column(family = "c") @Counter long hits) {}

    @Table(value = "shared", family = "l")
    record Left(@Id String id, String name) {}

    @Table(value = "shared", family = "r")
    record Right(
            @Id String id,
            String name,
            @DynamicColumns(family = "l", prefix = "r#") Map<String, String> tags) {}

    static final class Rename implements RowPatch<Patched> {
        @Override
        public int fromVersion() {
            return 1;
        }

        @Override
        public void apply(RawRow row) {
            row.rename("d", "name", "d", "fullName");
        }
    }

    static Store open() {
        return Store.builder()
                .patches(new Rename())
                .open(
                        Plain.class,
                        Binary.class,
                        Locked.class,
                        Historic.class,
                        Counted.class,
                        Maps.class,
                        Beside.class,
                        Patched.class,
                        Left.class,
                        Right.class);
    }
}
