package io.github.bigtableorm.mapping;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.cloud.bigtable.data.v2.models.RowMutation;
import com.google.protobuf.ByteString;
import io.github.bigtableorm.codec.CellCodec;
import io.github.bigtableorm.codec.Encoding;
import io.github.bigtableorm.convert.AfterLoadCallback;
import io.github.bigtableorm.convert.BeforeConvertCallback;
import io.github.bigtableorm.convert.BeforeSaveCallback;
import io.github.bigtableorm.key.KeyPart;
import io.github.bigtableorm.key.KeyStrategy;
import io.github.bigtableorm.key.RowKey;
import io.github.bigtableorm.query.RowQuery;
import io.github.bigtableorm.testbed.Emulator;
import io.github.bigtableorm.testbed.Store;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.springframework.data.annotation.Id;
import org.springframework.data.annotation.PersistenceCreator;
import org.springframework.data.annotation.Transient;
import org.springframework.data.annotation.Version;

@SuppressWarnings("unused")
class EntityShapesTest {

    abstract static class Base<K, V> {
        @Id
        K id;

        V payload;

        @Version
        long version;
    }

    record Inner(String text, Instant at, Optional<Integer> count) {}

    record Outer(Inner inner, List<Inner> more) {}

    @Table(value = "beans", family = "f")
    static class Bean extends Base<Long, List<Outer>> {
        String name = "default";

        @Transient
        String scratch;

        transient int alsoScratch;
    }

    @Test
    void aBeanWithInheritedGenericFieldsRoundTripsAndIsUpdatedInPlace() {
        Store store = Store.of(Bean.class);
        Bean bean = new Bean();
        bean.id = 7L;
        bean.name = null;
        bean.payload = List.of(new Outer(
                new Inner("a", Instant.parse("2024-05-01T12:00:00.123456Z"), Optional.of(1)),
                List.of(new Inner(null, null, Optional.empty()))));

        assertThat(store.template.save(bean)).isSameAs(bean);

        assertThat(bean.version).isEqualTo(1);
        assertThat(store.template.findById(7, Bean.class))
                .get()
                .usingRecursiveComparison()
                .isEqualTo(bean);
        assertThat(store.cells("beans", "00000000000000000007")).containsOnlyKeys("f:payload", "f:version");
    }

    @Test
    void aSubclassIsSavedAsItsEntityUnlessThatWouldLoseAField() {
        class Plain extends Bean {}
        class Larger extends Bean {
            String extra;
        }
        Store store = Store.of(Bean.class);
        Bean plain = new Plain();
        plain.id = 1L;
        store.template.save(plain);

        assertThat(store.template.existsById(1L, Bean.class)).isTrue();
        assertThatThrownBy(() -> store.template.save(new Larger()))
                .hasMessageContaining("would lose its field 'extra'");
    }

    @Table(value = "values", family = "f")
    static final class Immutable {
        @Id
        private final String id;

        @Version
        private final Integer version;

        private final Optional<String> nickname;

        Immutable(String id) {
            this(id, null, Optional.empty());
        }

        @PersistenceCreator
        Immutable(String id, Integer version, Optional<String> nickname) {
            this.id = id;
            this.version = version;
            this.nickname = nickname;
        }
    }

    @Test
    void anImmutableClassIsCopiedOnSave() {
        Store store = Store.of(Immutable.class);
        Immutable first = new Immutable("a");
        Immutable saved = store.template.save(first);

        assertThat(first.version).isNull();
        assertThat(saved.version).isEqualTo(1);
        assertThat(store.template.findById("a", Immutable.class).orElseThrow().nickname)
                .isEmpty();
        store.template.save(new Immutable("a", 1, Optional.of("al")));
        assertThat(store.cells("values", "a")).containsEntry("f:nickname", "\"al\"");
    }

    static class Basket {
        private final List<String> fruit = new ArrayList<>();

        public List<String> getFruit() {
            return fruit;
        }

        public int getSize() {
            return fruit.size();
        }

        public List<String> getSorted() {
            return fruit.stream().sorted().toList();
        }
    }

    @Test
    void derivedGettersAndUnknownJsonPropertiesAreIgnoredOnRead() {
        @Table(value = "baskets", family = "f")
        record Holder(@Id String id, Basket basket) {}
        Store store = Store.of(Holder.class);
        Basket basket = new Basket();
        basket.fruit.addAll(List.of("pear", "fig"));
        store.template.save(new Holder("own", basket));
        store.put("baskets", "foreign", "f", "basket", "{\"fruit\":[\"pear\",\"fig\"],\"addedLater\":{}}");

        assertThat(store.template.find(RowQuery.of(Holder.class)))
                .hasSize(2)
                .allSatisfy(holder -> assertThat(holder.basket.fruit).containsExactly("pear", "fig"));
    }

    @RowKey("{kind}#{serial}#{day}")
    record StatsKey(
            String kind,
            String serial,
            @KeyPart(pattern = "yyyyMMdd") LocalDate day) {}

    @Table(value = "mobile-time-series", family = "stats_summary", encoding = Encoding.BINARY)
    record Stats(
            @Id StatsKey key,
            @Column(qualifier = "connected_cell") long connectedCell,
            @Column(qualifier = "os_build") String osBuild,

            @Column(family = "cell_plan", qualifier = "data_plan_05gb", encoding = Encoding.TEXT)
            boolean bigPlan) {}

    @Test
    void aTableWrittenByThePlainClientMapsWithAnnotationsAlone() {
        Store store = Store.of(Stats.class);
        String key = "phone#4c410523#20190501";
        Emulator.client()
                .mutateRow(RowMutation.create(store.table("mobile-time-series"), key)
                        .setCell("stats_summary", "connected_cell", 1L)
                        .setCell("stats_summary", "os_build", "PQ2A.190405.003")
                        .setCell("cell_plan", "data_plan_05gb", "true"));
        Stats stats =
                new Stats(new StatsKey("phone", "4c410523", LocalDate.of(2019, 5, 1)), 1, "PQ2A.190405.003", true);
        Store copy = Store.of(Stats.class);
        copy.template.save(stats);

        assertThat(store.template.find(RowQuery.of(Stats.class))).containsExactly(stats);
        assertThat(copy.cells("mobile-time-series", key)).isEqualTo(store.cells("mobile-time-series", key));
    }

    record Money(long cents) {}

    static class MoneyCodec implements CellCodec<Money> {
        @Override
        public ByteString encode(Money money) {
            return ByteString.copyFromUtf8(money.cents() + "c");
        }

        @Override
        public Money decode(ByteString bytes) {
            return new Money(Long.parseLong(bytes.substring(0, bytes.size() - 1).toStringUtf8()));
        }
    }

    @Table(value = "products", family = "p")
    record Product(
            @Id String sku,
            @Column(codec = MoneyCodec.class) Money price) {}

    @Test
    void aCustomCodecDecidesTheBytes() {
        Store store = Store.of(Product.class);
        Product product = store.template.save(new Product("a", new Money(250)));

        assertThat(store.cells("products", "a")).isEqualTo(Map.of("p:price", "250c"));
        assertThat(store.template.findById("a", Product.class)).contains(product);
    }

    @Test
    void callbacksRunAroundSavesAndAfterLoads() {
        @Table(value = "notes", family = "f")
        record Note(@Id @KeyStrategy("{text}") String id, String text) {}
        BeforeConvertCallback<Note> convert = (note, table) -> new Note(note.id, note.text + "-converted");
        BeforeSaveCallback<Note> save = (note, table) -> new Note(note.id, "saved as " + note.id);
        AfterLoadCallback<Note> load = (note, table) -> new Note(note.id, note.text + "!");
        Store store = Store.builder()
                .settings(settings -> settings.callbacks(convert, save, load))
                .open(Note.class);

        assertThat(store.template.save(new Note(null, "a"))).isEqualTo(new Note("a-converted", "saved as a-converted"));
        assertThat(store.template.findById("a-converted", Note.class))
                .contains(new Note("a-converted", "saved as a-converted!"));
    }
}
