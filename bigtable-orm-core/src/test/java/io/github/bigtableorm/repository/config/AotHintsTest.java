package io.github.bigtableorm.repository.config;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import io.github.bigtableorm.codec.CellCodec;
import io.github.bigtableorm.key.KeyPart;
import io.github.bigtableorm.key.KeyPartCodec;
import io.github.bigtableorm.mapping.Column;
import io.github.bigtableorm.mapping.DynamicColumns;
import io.github.bigtableorm.mapping.Table;
import io.github.bigtableorm.mapping.Versioned;
import io.github.bigtableorm.repository.AsyncBigtableRepository;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.aot.generate.DefaultGenerationContext;
import org.springframework.aot.generate.InMemoryGeneratedFiles;
import org.springframework.aot.generate.NameGenerator;
import org.springframework.aot.hint.MemberCategory;
import org.springframework.aot.hint.RuntimeHints;
import org.springframework.aot.hint.predicate.RuntimeHintsPredicates;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.ComponentScan;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.FilterType;
import org.springframework.context.aot.ApplicationContextAotGenerator;
import org.springframework.data.annotation.Id;
import org.springframework.data.domain.ManagedTypes;
import org.springframework.javapoet.ClassName;

class AotHintsTest {

    record Plate(String text) {}

    static class PlateCodec implements CellCodec<Plate> {
        @Override
        public ByteString encode(Plate plate) {
            return ByteString.copyFromUtf8(plate.text());
        }

        @Override
        public Plate decode(ByteString bytes) {
            return new Plate(bytes.toStringUtf8());
        }
    }

    abstract static class DepotCodec implements KeyPartCodec<String> {}

    record TruckKey(@KeyPart(codec = DepotCodec.class) String depot, long number) {}

    record Position(double latitude, double longitude) {}

    record Stop(Position position) {}

    static class Part {
        String serial;
    }

    @Table(value = "trucks", family = "t")
    record Truck(
            @Id TruckKey key,
            @Column(codec = PlateCodec.class) Plate plate,
            Versioned<List<Stop>> route,
            @DynamicColumns(family = "p") Map<String, Part> parts) {}

    interface Trucks extends AsyncBigtableRepository<Truck, TruckKey> {}

    @Configuration(proxyBeanMethods = false)
    @EnableBigtableRepositories(
            considerNestedRepositories = true,
            includeFilters = @ComponentScan.Filter(type = FilterType.ASSIGNABLE_TYPE, classes = Trucks.class))
    @EnableBigtableAuditing
    static class ThroughARepository {}

    @Configuration(proxyBeanMethods = false)
    static class AsAManagedType {
        @Bean
        BigtableManagedTypes bigtableManagedTypes() {
            return BigtableManagedTypes.from(ManagedTypes.from(Truck.class));
        }
    }

    @Test
    void typesFromGeneratedCodeCanBeReadTwice() {
        ManagedTypes types = BigtableManagedTypes.from(ManagedTypes.fromStream(Stream.of(Truck.class)));
        assertThat(types.toList()).containsExactly(Truck.class).isEqualTo(types.toList());
    }

    @ParameterizedTest
    @ValueSource(classes = {ThroughARepository.class, AsAManagedType.class})
    void entityKeyCodecsAndJsonValuesCanBeReflectedOn(Class<?> configuration) {
        DefaultGenerationContext generation = new DefaultGenerationContext(
                new NameGenerator(ClassName.get("example", "Application")), new InMemoryGeneratedFiles());
        try (AnnotationConfigApplicationContext context = new AnnotationConfigApplicationContext()) {
            context.register(configuration);
            new ApplicationContextAotGenerator().processAheadOfTime(context, generation);
        }
        RuntimeHints hints = generation.getRuntimeHints();
        assertThat(List.of(Truck.class, TruckKey.class, Stop.class, Position.class, Part.class))
                .allMatch(type -> RuntimeHintsPredicates.reflection()
                        .onType(type)
                        .withMemberCategories(
                                MemberCategory.INVOKE_DECLARED_CONSTRUCTORS, MemberCategory.ACCESS_DECLARED_FIELDS)
                        .test(hints));
        assertThat(List.of(PlateCodec.class, DepotCodec.class))
                .allMatch(type -> RuntimeHintsPredicates.reflection()
                        .onType(type)
                        .withMemberCategory(MemberCategory.INVOKE_DECLARED_CONSTRUCTORS)
                        .test(hints));
    }
}
