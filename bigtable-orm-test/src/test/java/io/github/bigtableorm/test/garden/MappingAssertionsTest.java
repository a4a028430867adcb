package io.github.bigtableorm.test.garden;

import static io.github.bigtableorm.test.MappingAssertions.assertThatMapping;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.ByteString;
import io.github.bigtableorm.codec.CellCodec;
import io.github.bigtableorm.key.RowKey;
import io.github.bigtableorm.mapping.Column;
import io.github.bigtableorm.mapping.Counter;
import io.github.bigtableorm.mapping.DynamicColumns;
import io.github.bigtableorm.mapping.Table;
import io.github.bigtableorm.mapping.Versioned;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.springframework.data.annotation.Id;
import org.springframework.data.annotation.Version;

class MappingAssertionsTest {

    /** Has no equals. */
    static class Soil {
        public double acidity = 6.5;
    }

    @Table(value = "trees", family = "t")
    record Tree(
            @Id @RowKey("tree#{id}") long id,
            @Version Long version,
            @Column(family = "h") Versioned<Soil> soil,
            @Column(family = "h") List<Versioned<Integer>> heights,
            @Column(family = "c") @Counter long harvests,
            @DynamicColumns(family = "d") Map<String, Integer> yields) {}

    static class Shouting implements CellCodec<String> {
        @Override
        public ByteString encode(String value) {
            return ByteString.copyFromUtf8(value.toUpperCase(Locale.ROOT));
        }

        @Override
        public String decode(ByteString bytes) {
            return bytes.toStringUtf8();
        }
    }

    @Table(value = "signs", family = "s")
    record Sign(
            @Id String id,
            @Column(codec = Shouting.class) String text,
            @Column(family = "h", codec = Shouting.class) Versioned<String> motto) {}

    @Test
    void aFruitSurvivesAndItsPatchAddsAColumn() {
        assertThatMapping().roundTrips(new Fruit("apple", "red", true));
        assertThatMapping()
                .patches(
                        new AddOrganic(),
                        Map.of("f:colour", "\"red\""),
                        Map.of("f:colour", "\"red\"", "f:organic", "false"));
    }

    @Test
    void countersVersionsAndMapsSurvive() {
        List<Versioned<Integer>> heights =
                List.of(Versioned.of(3, Instant.ofEpochSecond(20)), Versioned.of(2, Instant.ofEpochSecond(10)));
        assertThatMapping().roundTrips(new Tree(-7, 3L, Versioned.of(new Soil()), heights, 12, Map.of("2024", 40)));
    }

    @Test
    void aLossyCodecFailsNamingTheProperty() {
        assertThatThrownBy(() -> assertThatMapping().roundTrips(new Sign("1", "quiet", Versioned.empty())))
                .isInstanceOf(AssertionError.class)
                .hasMessageContainingAll("text", "QUIET", "quiet");
        assertThatThrownBy(() -> assertThatMapping().roundTrips(new Sign("1", "LOUD", Versioned.of("hush"))))
                .isInstanceOf(AssertionError.class)
                .hasMessageContainingAll("motto", "HUSH");
    }

    @Test
    void aPatchThatLeavesOtherCellsFails() {
        assertThatThrownBy(() -> assertThatMapping()
                        .patches(new AddOrganic(), Map.of("f:colour", new byte[] {-1}), Map.of("f:organic", "false")))
                .isInstanceOf(AssertionError.class)
                .hasMessageContainingAll("AddOrganic", "from version 1 to 2", "f:colour");
    }
}
