package io.github.bigtableorm.mapping;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.github.bigtableorm.internal.model.EntityModel;
import io.github.bigtableorm.internal.model.FamilyLayout;
import io.github.bigtableorm.key.KeyPart;
import io.github.bigtableorm.testbed.Store;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.springframework.data.annotation.Id;

/** Annotations that stand elsewhere than on the entity's own class and fields. */
class InheritedMappingTest {

    @Family(name = "a", maxAge = "1h")
    interface Expiring {}

    @Family(name = "b", maxAge = "2h")
    @Family(name = "c", maxAge = "3h")
    @Family(name = "unused", maxAge = "1h")
    abstract static class Base implements Expiring {
        @Id
        String id = "1";

        String a;

        @Column(family = "b")
        String b;

        @Column(family = "c")
        String c;
    }

    @Table(value = "animals", family = "a")
    @Family(name = "c", maxAge = "4h")
    static class Animal extends Base implements Expiring {}

    @Table(value = "dogs", family = "a")
    static class Dog extends Animal {}

    @Test
    void retentionIsInheritedFamilyByFamily() {
        assertThat(EntityModel.of(new BigtableMappingContext().layout(Animal.class))
                        .columns()
                        .families())
                .extracting(FamilyLayout::name, FamilyLayout::maxAge)
                .containsExactly(
                        tuple("a", Duration.ofHours(1)),
                        tuple("b", Duration.ofHours(2)),
                        tuple("c", Duration.ofHours(4)));
    }

    @Test
    void aSubclassWithItsOwnTableIsNotSavedInItsParents() {
        try (Store store = Store.of(Animal.class)) {
            assertThatThrownBy(() -> store.template.save(new Dog(), Animal.class))
                    .hasMessageContaining("a @Table of its own");
            assertThat(store.template.existsById("1", Animal.class)).isFalse();
        }
    }

    @Test
    @SuppressWarnings("UnusedMethod")
    void aKeyPartMayBeAnnotatedOnItsAccessor() {
        record Key(int n) {
            @Override
            @KeyPart(width = 3)
            public int n() {
                return n;
            }
        }
        @Table(value = "t", family = "f")
        record Entity(@Id Key key) {}

        assertThat(new BigtableMappingContext()
                        .layout(Entity.class)
                        .rowKey(new Key(7))
                        .toStringUtf8())
                .isEqualTo("007");
    }
}
