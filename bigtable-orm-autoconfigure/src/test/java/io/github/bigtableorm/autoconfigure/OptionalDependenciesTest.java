package io.github.bigtableorm.autoconfigure;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import io.github.bigtableorm.autoconfigure.shop.AsyncProducts;
import io.github.bigtableorm.autoconfigure.shop.Product;
import io.github.bigtableorm.autoconfigure.shop.Products;
import io.github.bigtableorm.repository.config.EnableBigtableAuditing;
import io.github.bigtableorm.repository.config.EnableBigtableRepositories;
import java.io.File;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.AutoConfigurationPackage;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.persistence.autoconfigure.EntityScan;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.util.ClassUtils;

/** A filtering class loader hides classes from conditions but not from the linker, so this starts a JVM without the jars. */
class OptionalDependenciesTest {

    private static final List<String> LEFT_OUT = List.of(
            "reactor-core",
            "reactive-streams",
            "micrometer-core",
            "spring-boot-micrometer",
            "spring-boot-actuator",
            "spring-boot-health",
            "google-cloud-bigtable-emulator",
            "spring-data-keyvalue");

    @Test
    void allWorksWithoutReactorMicrometerActuatorOrTheEmulatorJar() throws Exception {
        String classPath = Splitter.on(File.pathSeparator)
                .splitToStream(System.getProperty("java.class.path"))
                .filter(entry -> LEFT_OUT.stream().noneMatch(new File(entry).getName()::startsWith))
                .collect(Collectors.joining(File.pathSeparator));
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        classPath,
                        Shop.class.getName(),
                        "--bigtable.emulator.host=" + Applications.emulatorHost(),
                        "--bigtable.instance-id=lean",
                        "--bigtable.schema.action=create")
                .redirectErrorStream(true)
                .start();
        assertThat(new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
                .contains("reactor=false micrometer=false found=1 async=true");
        assertThat(process.waitFor()).isZero();
    }

    @EnableAutoConfiguration
    @AutoConfigurationPackage(basePackageClasses = Product.class)
    @EntityScan(basePackageClasses = Product.class)
    @EnableBigtableRepositories(basePackageClasses = Product.class)
    @EnableBigtableAuditing
    static class Shop {
        public static void main(String[] args) {
            try (ConfigurableApplicationContext context = SpringApplication.run(Shop.class, args)) {
                Products products = context.getBean(Products.class);
                products.save(new Product("tea", "Assam"));
                System.out.printf(
                        "reactor=%s micrometer=%s found=%d async=%s%n",
                        ClassUtils.isPresent("reactor.core.publisher.Flux", null),
                        ClassUtils.isPresent("io.micrometer.core.instrument.MeterRegistry", null),
                        products.findBySkuStartingWith("t").size(),
                        context.getBean(AsyncProducts.class).existsById("tea").join());
            }
        }
    }
}
