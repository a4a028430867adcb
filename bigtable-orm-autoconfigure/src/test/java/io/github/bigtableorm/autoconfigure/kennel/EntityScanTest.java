package io.github.bigtableorm.autoconfigure.kennel;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.bigtableorm.autoconfigure.Applications;
import io.github.bigtableorm.mapping.BigtableMappingContext;
import io.github.bigtableorm.mapping.EntityLayout;
import io.github.bigtableorm.mapping.Table;
import org.junit.jupiter.api.Test;
import org.springframework.boot.persistence.autoconfigure.EntityScan;
import org.springframework.data.annotation.Id;

class EntityScanTest {

    @Table(value = "animals", family = "a")
    abstract static class Animal {
        @Id
        String id;
    }

    static class Dog extends Animal {
        String breed;
    }

    static class Puppy extends Dog {}

    @EntityScan
    static class ThisPackage {}

    @Test
    void findsEntitiesThatInheritTheirTableButNotSubclassesOfEntities() {
        Applications.emptyShop()
                .withUserConfiguration(ThisPackage.class)
                .run(context -> assertThat(
                                context.getBean(BigtableMappingContext.class).layouts())
                        .extracting(EntityLayout::name)
                        .containsExactly("Dog", "Product"));
    }
}
