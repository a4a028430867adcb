package io.github.bigtableorm.test.garden;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.cloud.bigtable.data.v2.BigtableDataClient;
import io.github.bigtableorm.autoconfigure.BigtableConnectionDetails;
import io.github.bigtableorm.engine.BigtableEngine;
import io.github.bigtableorm.template.BigtableTemplate;
import io.github.bigtableorm.test.AutoConfigureBigtableEmulator;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.boot.test.context.TestConfiguration;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Primary;

@SpringBootTest
@AutoConfigureBigtableEmulator
class WholeApplicationTest {

    @Autowired
    ApplicationContext context;

    @Test
    void hasAllComponents() {
        assertThat(context.getBeanNamesForType(Greengrocer.class)).hasSize(1);
    }

    @RepeatedTest(2)
    void eachOfTheApplicationsOwnClientsHasItsOwnEmptyTables() {
        Fruits fruits = context.getBean(Fruits.class);
        BigtableTemplate archive = new BigtableTemplate(context.getBean("archiveEngine", BigtableEngine.class));
        assertThat(fruits.count()).isZero();
        fruits.save(new Fruit("fig", "purple", true));

        assertThat(archive.findById("fig", Fruit.class)).isEmpty();
        archive.save(new Fruit("fig", "brown", true));
        assertThat(fruits.findById("fig").orElseThrow().colour()).isEqualTo("purple");
    }

    @TestConfiguration(proxyBeanMethods = false)
    static class OwnConnections {

        @Bean
        @Primary
        BigtableConnectionDetails production() {
            return new BigtableConnectionDetails() {
                @Override
                public String getProjectId() {
                    throw new AssertionError("The application's connection was consulted");
                }

                @Override
                public String getInstanceId() {
                    return getProjectId();
                }

                @Override
                public String getEmulatorHost() {
                    return getProjectId();
                }
            };
        }

        @Bean(defaultCandidate = false)
        BigtableDataClient archiveClient() {
            throw new AssertionError("The application's client was created");
        }

        @Bean
        BigtableDataClient mainClient() {
            throw new AssertionError("The application's client was created");
        }

        @Bean(defaultCandidate = false)
        BigtableEngine archiveEngine(@Qualifier("archiveClient") BigtableDataClient client) {
            BigtableEngine engine = new BigtableEngine(client);
            engine.mappingContext().layout(Fruit.class);
            return engine;
        }
    }
}
