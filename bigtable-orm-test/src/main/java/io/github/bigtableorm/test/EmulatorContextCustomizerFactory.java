package io.github.bigtableorm.test;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.support.BeanDefinitionRegistry;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.boot.test.util.TestPropertyValues;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.test.context.ContextConfigurationAttributes;
import org.springframework.test.context.ContextCustomizer;
import org.springframework.test.context.ContextCustomizerFactory;
import org.springframework.test.context.MergedContextConfiguration;
import org.springframework.test.context.TestContextAnnotationUtils;

/** Acts on {@link AutoConfigureBigtableEmulator}. */
final class EmulatorContextCustomizerFactory implements ContextCustomizerFactory {

    @Override
    public @Nullable ContextCustomizer createContextCustomizer(
            Class<?> testClass, List<ContextConfigurationAttributes> configuration) {
        return appliesTo(testClass) ? new Customizer() : null;
    }

    static boolean appliesTo(Class<?> testClass) {
        return TestContextAnnotationUtils.hasAnnotation(testClass, AutoConfigureBigtableEmulator.class);
    }

    /** A record, as equal customizers let tests share a context. */
    private record Customizer() implements ContextCustomizer {

        @Override
        public void customizeContext(ConfigurableApplicationContext context, MergedContextConfiguration merged) {
            // A backfill in the background would race with the test's own rows.
            TestPropertyValues.of("bigtable.schema.action=create", "bigtable.migration.on-startup=false")
                    .applyTo(context.getEnvironment(), TestPropertyValues.Type.MAP, "bigtableEmulator");
            EmulatorInstances instances = new EmulatorInstances();
            context.getBeanFactory().registerSingleton(EmulatorInstances.class.getName(), instances);
            RootBeanDefinition connection = new RootBeanDefinition(EmulatorConnection.class, instances::main);
            connection.setPrimary(true);
            ((BeanDefinitionRegistry) context.getBeanFactory())
                    .registerBeanDefinition(EmulatorConnection.class.getName(), connection);
            context.getBeanFactory()
                    .registerSingleton(ClientRedirection.class.getName(), new ClientRedirection(instances));
        }
    }
}
