package io.github.bigtableorm.migration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.bigtableorm.convert.RowFormatException;
import io.github.bigtableorm.mapping.RawRow;
import io.github.bigtableorm.mapping.RowPatch;
import io.github.bigtableorm.mapping.Table;
import io.github.bigtableorm.testbed.Emulator;
import io.github.bigtableorm.testbed.Store;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.dao.OptimisticLockingFailureException;
import org.springframework.data.annotation.Id;
import org.springframework.data.annotation.ReadOnlyProperty;
import org.springframework.data.annotation.Version;

/** What two releases do to each other's columns once those have been renamed. */
class RenamesTest {

    @Table(value = "players", family = "d")
    record OldPlayer(
            @Id String id, String name, @ReadOnlyProperty Integer score) {}

    @Table(value = "players", family = "d")
    record Player(
            @Id String id,
            String fullName,
            @ReadOnlyProperty Integer rating) {}

    @Table(value = "locked", family = "d")
    record Locked(@Id String id, @Version Long version) {}

    static class Renames implements RowPatch<Player> {
        @Override
        public int fromVersion() {
            return 1;
        }

        @Override
        public void apply(RawRow row) {
            row.rename("d", "name", "d", "interim");
            row.rename("d", "interim", "d", "fullName");
            row.rename("d", "nm", "d", "fullName");
            row.rename("d", "score", "d", "rating");
            row.rename("d", "legacy", "d", "archived");
        }
    }

    @AutoClose
    private final Store old = Store.of(OldPlayer.class, Locked.class);

    @AutoClose
    private final Store latest = old.sibling().patches(new Renames()).open(Player.class);

    @Test
    void anOlderSaveClearsOnlyWhatItSpeaksFor() {
        old.template.save(new OldPlayer("a", "Ada", null));
        old.put("players", "a", "d", "score", "42");
        old.put("players", "a", "d", "legacy", "kept");
        new Backfill(latest.template).run(Player.class);
        assertThat(latest.template.findById("a", Player.class)).contains(new Player("a", "Ada", 42));

        old.template.save(new OldPlayer("a", null, null));
        new Backfill(latest.template).run(Player.class);

        assertThat(latest.template.findById("a", Player.class)).contains(new Player("a", null, 42));
        assertThat(Emulator.client().readRow(old.table("players"), "a").getCells("d", "archived"))
                .hasSize(1);
    }

    @Test
    void aStaleValueUnderAnIntermediateNameDoesNotComeBack() {
        old.put("players", "a", "d", "interim", "\"stale\"");
        old.put("players", "a", "d", "score", "1");

        assertThat(latest.template.findById("a", Player.class)).contains(new Player("a", null, 1));
    }

    @ParameterizedTest
    @ValueSource(strings = {"2", "10"})
    void anOlderReleaseCannotCreateOverARowThatItCannotSee(String version) {
        for (String table : new String[] {"players", "locked"}) {
            old.put(table, "a", "d", "renamed", "1");
            old.put(table, "a", "d", "_v", version);
        }

        assertThatThrownBy(() -> old.template.insert(new OldPlayer("a", "Bo", null)))
                .isInstanceOf(DuplicateKeyException.class);
        assertThatThrownBy(() -> old.template.save(new Locked("a", null)))
                .isInstanceOf(OptimisticLockingFailureException.class);
    }

    @Test
    void aVersionLeftInAFormerDefaultFamilyIsNotTakenForNone() {
        @Table(value = "players", family = "e")
        record Elsewhere(@Id String id, String text) {}
        old.sibling().open(Elsewhere.class).close();
        old.put("players", "a", "e", "_v", "2");
        old.put("players", "a", "d", "name", "\"Ada\"");

        assertThatThrownBy(() -> latest.template.findById("a", Player.class))
                .isInstanceOf(RowFormatException.class)
                .hasMessageContaining("Keep 'e' as the family");
    }
}
