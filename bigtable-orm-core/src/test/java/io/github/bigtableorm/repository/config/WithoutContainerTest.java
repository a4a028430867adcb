package io.github.bigtableorm.repository.config;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.cloud.bigtable.data.v2.BigtableDataClient;
import com.google.cloud.bigtable.data.v2.models.TableId;
import io.github.bigtableorm.engine.BigtableEngine;
import io.github.bigtableorm.engine.EngineSettings;
import io.github.bigtableorm.mapping.BigtableMappingContext;
import io.github.bigtableorm.mapping.Table;
import io.github.bigtableorm.repository.BigtableRepository;
import io.github.bigtableorm.repository.support.BigtableRepositoryFactory;
import io.github.bigtableorm.schema.SchemaManager;
import io.github.bigtableorm.template.BigtableTemplate;
import io.github.bigtableorm.testbed.Emulator;
import java.time.Duration;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.springframework.data.annotation.Id;

class WithoutContainerTest {

    @Table(value = "accounts_without_container", family = "a")
    record Account(@Id String id, String email) {}

    interface Accounts extends BigtableRepository<Account, String> {}

    private final BigtableDataClient client = Emulator.client();
    private final SchemaManager schema = new SchemaManager(Emulator.admin(), Emulator.PROJECT, Emulator.INSTANCE);

    @Test
    void aClientIsEnoughForARepository() {
        BigtableTemplate template = BigtableTemplate.create(client);
        Accounts accounts = new BigtableRepositoryFactory(template).getRepository(Accounts.class);
        schema.create(template.getEngine().mappingContext().layouts());

        Account saved = accounts.save(new Account("1", "ops"));
        assertThat(accounts.findById("1")).contains(saved);
    }

    @Test
    void anEngineTakesItsOwnMappingAndSettings() {
        String prefix = Emulator.uniquePrefix();
        BigtableMappingContext mapping = new BigtableMappingContext();
        mapping.setTableNames((entity, declared) -> prefix + declared);
        mapping.setInitialEntitySet(Set.of(Account.class));
        mapping.initialize();
        EngineSettings settings =
                EngineSettings.builder().timeout(Duration.ofSeconds(5)).build();
        BigtableEngine engine = new BigtableEngine(client, mapping, settings);
        schema.create(mapping.layouts());

        try (engine) {
            new BigtableTemplate(engine).save(new Account("1", "ops"));
        }
        assertThat(client.exists(TableId.of(prefix + "accounts_without_container"), "1"))
                .isTrue();
    }
}
