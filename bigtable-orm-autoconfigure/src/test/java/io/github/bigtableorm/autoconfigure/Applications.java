package io.github.bigtableorm.autoconfigure;

import io.github.bigtableorm.autoconfigure.shop.Product;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.springframework.beans.factory.support.BeanDefinitionRegistry;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.AutoConfigurationPackages;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.context.annotation.ImportCandidates;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.util.ClassUtils;
import org.springframework.util.function.SingletonSupplier;

/** Contexts with all of this module's auto-configuration. None of them can reach anything but an emulator. */
public final class Applications {

    private static final Supplier<EmbeddedEmulator> EMULATOR = SingletonSupplier.of(EmbeddedEmulator::start);
    private static final AtomicInteger INSTANCES = new AtomicInteger();

    private Applications() {}

    /** An application in the package of the given class, with no properties. */
    public static ApplicationContextRunner unconfigured(Class<?> home) {
        Class<?>[] ours = ImportCandidates.load(AutoConfiguration.class, null).getCandidates().stream()
                .filter(name -> name.startsWith("io.github.bigtableorm."))
                .map(name -> ClassUtils.resolveClassName(name, null))
                .toArray(Class<?>[]::new);
        return new ApplicationContextRunner()
                .withConfiguration(AutoConfigurations.of(ours))
                .withInitializer(context ->
                        AutoConfigurationPackages.register((BeanDefinitionRegistry) context, home.getPackageName()));
    }

    /** The shop, on an empty instance of an emulator that all tests share. */
    public static ApplicationContextRunner emptyShop() {
        return unconfigured(Product.class)
                .withPropertyValues(
                        "bigtable.emulator.host=" + emulatorHost(),
                        "bigtable.instance-id=i" + INSTANCES.incrementAndGet());
    }

    /** The shop with its tables. */
    public static ApplicationContextRunner shop() {
        return emptyShop().withPropertyValues("bigtable.schema.action=create");
    }

    public static String emulatorHost() {
        return EMULATOR.get().host();
    }
}
