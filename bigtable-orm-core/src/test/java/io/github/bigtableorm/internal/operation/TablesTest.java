package io.github.bigtableorm.internal.operation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.bigtableorm.internal.call.EntityBinding;
import io.github.bigtableorm.mapping.Table;
import io.github.bigtableorm.query.RowQuery;
import io.github.bigtableorm.testbed.Store;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.springframework.data.annotation.Id;

/** The table is a matter of each call, and of each request within it. */
class TablesTest {

    @Table(value = "first", family = "f")
    record Note(@Id String id, String text) {}

    @Table(value = "second", family = "f")
    record Twin(@Id String id, String text) {}

    @AutoClose
    private final Store store = Store.of(Note.class, Twin.class);

    private final Engine engine = Engine.of(store.engine);
    private final EntityOperations<Note> notes = engine.operations(Note.class);
    private final String second = store.table("second").getTableId();

    @Test
    void aCallKeepsTheTableThatItStartedWith() {
        AtomicReference<String> table = new AtomicReference<>(second);
        Engine switching = engine.withTables(model -> table.getAndSet("gone"));

        switching.run(notes.saves().saveAll(List.of(new Note("a", "1"), new Note("b", "2"))));
        table.set(second);

        assertThat(switching.run(notes.deletes().delete(RowQuery.of(Note.class).limit(1))))
                .isOne();
        assertThat(store.keys("first")).isEmpty();
        assertThat(store.keys("second")).containsExactly("b");
        assertThatThrownBy(() -> switching.run(notes.lookups().findById("b"))).hasMessageContaining("in table 'gone'");
    }

    @Test
    void oneCallWritesToTwoTables() {
        EntityBinding<Note> entity = notes.entity();

        engine.run(entity.operation(
                "copy",
                call -> BulkWrite.run(
                        call,
                        entity,
                        Stream.of(call.table(), second)
                                .map(table ->
                                        entity.writes().save(entity.writer().encode(table, new Note("a", table))))
                                .toList(),
                        (result, index) -> {})));

        assertThat(store.template.findById("a", Note.class))
                .contains(new Note("a", entity.layout().table()));
        assertThat(store.template.findById("a", Twin.class)).contains(new Twin("a", second));
    }
}
