package io.github.bigtableorm.test;

import com.google.cloud.bigtable.admin.v2.BigtableTableAdminClient;
import com.google.cloud.bigtable.admin.v2.BigtableTableAdminClientV2;
import com.google.cloud.bigtable.data.v2.BigtableDataClient;
import com.google.cloud.bigtable.data.v2.BigtableDataClientFactory;
import io.github.bigtableorm.autoconfigure.BigtableConnectionDetails;
import io.github.bigtableorm.autoconfigure.BigtableProperties;
import io.github.bigtableorm.autoconfigure.internal.BigtableClientSettings;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.config.BeanFactoryPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.beans.factory.support.AbstractBeanDefinition;
import org.springframework.util.Assert;
import org.springframework.util.function.ThrowingSupplier;

/**
 * Has the container make each client for the emulator instead of calling its bean method. Neither the application's
 * settings nor its customizers are consulted, so none of them can lead a test to a real instance.
 */
record ClientRedirection(EmulatorInstances instances) implements BeanFactoryPostProcessor {

    @Override
    public void postProcessBeanFactory(ConfigurableListableBeanFactory beans) {
        definitions(beans, BigtableConnectionDetails.class)
                .forEach(details ->
                        details.setPrimary(EmulatorConnection.class.getName().equals(details.getBeanClassName())));

        List<AbstractBeanDefinition> clients = definitions(beans, BigtableDataClient.class);
        Optional<AbstractBeanDefinition> main = clients.stream()
                .max(Comparator.comparing(AbstractBeanDefinition::isPrimary)
                        .thenComparing(AbstractBeanDefinition::isDefaultCandidate));
        for (AbstractBeanDefinition client : clients) {
            EmulatorConnection connection = main.get().equals(client) ? instances.main() : EmulatorConnection.fresh();
            supply(
                    client,
                    () -> instances.add(
                            connection,
                            BigtableDataClient.create(
                                    settings(connection, beans).data().build())));
        }

        ThrowingSupplier<BigtableTableAdminClient> admin = () -> BigtableTableAdminClient.create(
                settings(instances.main(), beans).admin().build());
        definitions(beans, BigtableTableAdminClient.class).forEach(bean -> supply(bean, admin));
        definitions(beans, BigtableTableAdminClientV2.class)
                .forEach(bean -> supply(bean, () -> admin.get().getBaseClient()));
        definitions(beans, BigtableDataClientFactory.class)
                .forEach(bean -> supply(
                        bean,
                        () -> BigtableDataClientFactory.create(
                                settings(instances.main(), beans).data().build())));
    }

    private static BigtableClientSettings settings(EmulatorConnection connection, BeanFactory beans) {
        return new BigtableClientSettings(connection, beans.getBean(BigtableProperties.class));
    }

    private static void supply(AbstractBeanDefinition bean, ThrowingSupplier<?> instance) {
        bean.setInstanceSupplier(instance);
    }

    private static List<AbstractBeanDefinition> definitions(ConfigurableListableBeanFactory beans, Class<?> type) {
        return Arrays.stream(beans.getBeanNamesForType(type, true, false))
                .map(name -> {
                    Assert.state(
                            beans.containsBeanDefinition(name),
                            () -> "The bean '" + name + "' already exists, so it cannot be pointed at the emulator."
                                    + " Define it with a @Bean method.");
                    return (AbstractBeanDefinition) beans.getBeanDefinition(name);
                })
                .toList();
    }
}
