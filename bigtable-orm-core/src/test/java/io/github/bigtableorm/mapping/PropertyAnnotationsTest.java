package io.github.bigtableorm.mapping;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import org.junit.jupiter.api.Test;
import org.springframework.data.annotation.Id;

class PropertyAnnotationsTest {

    @Retention(RetentionPolicy.RUNTIME)
    @Id
    @interface Key {}

    interface Named {
        @Column(qualifier = "n")
        String getName();
    }

    static class Pet implements Named {
        @Key
        String id = "";

        String name = "";

        @Deprecated
        String colour = "";

        @Override
        public String getName() {
            return name;
        }
    }

    @Test
    void findsAMetaAnnotation() {
        assertThat(property("id").isIdProperty()).isTrue();
        assertThat(property("id").isAnnotationPresent(Column.class)).isFalse();
    }

    @Test
    void findsAnAnnotationOnAnInheritedGetter() {
        assertThat(property("name").getRequiredAnnotation(Column.class).qualifier())
                .isEqualTo("n");
    }

    @Test
    void findsAnAnnotationOfJavaLang() {
        assertThat(property("colour").isAnnotationPresent(Deprecated.class)).isTrue();
        assertThat(property("name").isAnnotationPresent(Deprecated.class)).isFalse();
    }

    private static BigtablePersistentProperty property(String name) {
        return new BigtableMappingContext()
                .getRequiredPersistentEntity(Pet.class)
                .getRequiredPersistentProperty(name);
    }
}
