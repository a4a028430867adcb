package io.github.bigtableorm.convert;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.cloud.bigtable.data.v2.BigtableDataClient;
import com.google.cloud.bigtable.data.v2.models.BulkMutation;
import com.google.cloud.bigtable.data.v2.models.Row;
import com.google.cloud.bigtable.data.v2.models.TableId;
import io.github.bigtableorm.key.RowKey;
import io.github.bigtableorm.mapping.DynamicColumns;
import io.github.bigtableorm.mapping.Table;
import io.github.bigtableorm.mapping.Versioned;
import io.github.bigtableorm.template.BigtableTemplate;
import io.github.bigtableorm.testbed.Emulator;
import io.github.bigtableorm.testbed.Store;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.springframework.data.annotation.Id;
import org.springframework.data.annotation.Version;

/** The mapper and the plain client, beside a template on the same table. */
class EntityMapperTest {

    @Table(value = "books", family = "b")
    record Book(@Id @RowKey("book#{id}") String id, String title, Versioned<Integer> price) {}

    @Table(value = "books", family = "l")
    record Loan(
            @Id @RowKey("loan#{id}") String id,
            @Version Long version,
            @DynamicColumns(prefix = "x") Map<String, String> notes) {}

    @AutoClose
    private final Store store = Store.of(Book.class, Loan.class);

    private final BigtableDataClient client = Emulator.client();
    private final BigtableTemplate template = store.template;

    @Test
    void whatThePlainClientWritesATemplateReadsAndTheOtherWayRound() {
        Book book = new Book("1", "Emma", Versioned.of(9));
        template.save(new Book("1", "Old", Versioned.empty()));

        EntityMapper<Book> mapper = template.mapper(Book.class);
        client.mutateRow(mapper.toMutation(book));

        Row row = client.readRow(
                TableId.of(mapper.layout().table()), mapper.layout().rowKey("1"), mapper.filter());
        Optional<Book> read = mapper.fromRow(row);

        assertThat(read).contains(book).isEqualTo(template.findById("1", Book.class));
    }

    @Test
    void anEntryReplacesAsASaveDoes() {
        EntityMapper<Book> mapper = EntityMapper.of(store.context.layout(Book.class));
        template.save(new Book("1", "Old", Versioned.empty()));

        client.bulkMutateRows(
                BulkMutation.create(store.table("books")).add(mapper.toEntry(new Book("1", null, Versioned.of(1)))));

        assertThat(template.findById("1", Book.class)).contains(new Book("1", null, Versioned.of(1)));
    }

    @Test
    void aRowOfAnotherEntityOrNoRowIsEmpty() {
        template.save(new Loan("1", null, Map.of()));
        EntityMapper<Book> mapper = template.mapper(Book.class);

        assertThat(mapper.fromRow(client.readRow(store.table("books"), "loan#1")))
                .isEmpty();
        assertThat(mapper.fromRow(null)).isEmpty();
    }

    @Test
    void anEntityThatTakesAConditionIsRefusedWithARemedyThatWorks() {
        EntityMapper<Loan> mapper = template.mapper(Loan.class);
        Loan loan = new Loan("1", null, Map.of("a", "b"));

        assertThatThrownBy(() -> mapper.toEntry(loan)).hasMessageContaining("toEntryForNewRow");
        client.bulkMutateRows(BulkMutation.create(store.table("books")).add(mapper.toEntryForNewRow(loan)));

        assertThat(template.findById("1", Loan.class)).contains(new Loan("1", 1L, Map.of("a", "b")));
    }
}
