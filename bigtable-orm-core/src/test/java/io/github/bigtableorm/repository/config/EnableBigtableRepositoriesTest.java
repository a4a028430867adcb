package io.github.bigtableorm.repository.config;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.bigtableorm.mapping.Table;
import io.github.bigtableorm.repository.AsyncBigtableRepository;
import io.github.bigtableorm.repository.BigtableRepository;
import io.github.bigtableorm.template.BigtableTemplate;
import io.github.bigtableorm.testbed.Store;
import org.junit.jupiter.api.Test;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.context.annotation.ComponentScan;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.FilterType;
import org.springframework.data.annotation.Id;
import org.springframework.data.repository.config.BootstrapMode;

class EnableBigtableRepositoriesTest {

    @Table(value = "people", family = "a")
    record Account(@Id String id, String email) {}

    @Table(value = "people", family = "p")
    record Profile(@Id String id, String motto) {}

    interface Greeter {
        String greet(String id);
    }

    record GreeterImpl(BigtableTemplate template) implements Greeter {
        @Override
        public String greet(String id) {
            return "Hello, "
                    + template.findById(id, Account.class).orElseThrow().email();
        }
    }

    interface Accounts extends BigtableRepository<Account, String>, Greeter {}

    interface Profiles extends AsyncBigtableRepository<Profile, String> {}

    @Configuration(proxyBeanMethods = false)
    @EnableBigtableRepositories(
            considerNestedRepositories = true,
            bootstrapMode = BootstrapMode.LAZY,
            includeFilters =
                    @ComponentScan.Filter(
                            type = FilterType.ASSIGNABLE_TYPE,
                            classes = {Accounts.class, Profiles.class}))
    static class Repositories {}

    private final Store store = Store.of(Account.class, Profile.class);

    private AnnotationConfigApplicationContext container() {
        AnnotationConfigApplicationContext context = new AnnotationConfigApplicationContext();
        context.registerBean(
                "anyName", BigtableTemplate.class, () -> store.sibling().open().template);
        context.register(Repositories.class);
        context.refresh();
        return context;
    }

    @Test
    void aFragmentIsFoundAndWired() {
        try (AnnotationConfigApplicationContext context = container()) {
            Accounts accounts = context.getBean(Accounts.class);
            accounts.save(new Account("1", "ops"));
            assertThat(accounts.greet("1")).isEqualTo("Hello, ops");
        }
    }

    @Test
    void aDeleteSparesAnEntityWhoseRepositoryIsNotCreatedYet() {
        store.template.save(new Account("1", "ops"));
        store.template.save(new Profile("1", "onward"));
        try (AnnotationConfigApplicationContext context = container()) {
            context.getBean(Accounts.class).deleteById("1");
            assertThat(store.cells("people", "1")).containsOnlyKeys("p:motto");
        }
    }
}
