package io.github.bigtableorm.test.garden;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.bigtableorm.mapping.EntityLayout;
import io.github.bigtableorm.test.BigtableFixture;
import io.github.bigtableorm.test.DataBigtableTest;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.context.ApplicationContext;

@DataBigtableTest
class FruitsTest {

    @Autowired
    Fruits fruits;

    @Test
    void findsWhatWasSaved() {
        Fruit apple = fruits.save(new Fruit("apple", "red", true));
        assertThat(fruits.findAll()).containsExactly(apple);
    }

    @Test
    @BigtableFixture(value = "fruit.jsonl", entity = Fruit.class)
    void startsFromAFixture() {
        assertThat(fruits.findAll()).extracting(Fruit::name).containsExactly("apple", "lime");
    }

    @RepeatedTest(2)
    void startsWithEmptyTables() {
        assertThat(fruits.count()).isZero();
        fruits.save(new Fruit("pear", "green", false));
    }

    @Test
    void loadsPatchesButNoOtherComponents(
            @Autowired ApplicationContext context, @Autowired EntityLayout<Fruit> layout) {
        assertThat(layout.formatVersion()).isEqualTo(2);
        assertThat(context.getBeanNamesForType(Greengrocer.class)).isEmpty();
    }

    @Nested
    @BigtableFixture(value = "fruit.jsonl", entity = Fruit.class)
    class WithAFixtureOnTheClass {

        @Test
        @BigtableFixture(value = "/more-fruit.jsonl", entity = Fruit.class)
        void theMethodsFixtureComesLast() {
            assertThat(fruits.findAll()).extracting(Fruit::colour).containsExactly("yellow", "green", "purple");
        }

        @Nested
        @BigtableFixture(value = "/more-fruit.jsonl", entity = Fruit.class)
        class AndOnANestedClass {

            @Test
            void bothApplyWithTheOuterOneFirst() {
                assertThat(fruits.findAll()).extracting(Fruit::colour).containsExactly("yellow", "green", "purple");
            }
        }
    }
}
