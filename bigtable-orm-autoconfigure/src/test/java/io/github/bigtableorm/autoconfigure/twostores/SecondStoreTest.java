package io.github.bigtableorm.autoconfigure.twostores;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.bigtableorm.autoconfigure.Applications;
import io.github.bigtableorm.mapping.Table;
import io.github.bigtableorm.repository.BigtableRepository;
import io.github.bigtableorm.repository.ReactiveBigtableRepository;
import io.github.bigtableorm.repository.config.EnableBigtableRepositories;
import io.github.bigtableorm.repository.support.BigtableRepositoryFactoryBean;
import org.junit.jupiter.api.Test;
import org.springframework.context.annotation.Configuration;
import org.springframework.data.annotation.Id;
import org.springframework.data.keyvalue.annotation.KeySpace;
import org.springframework.data.keyvalue.repository.KeyValueRepository;
import org.springframework.data.map.repository.config.EnableMapRepositories;
import org.springframework.data.repository.CrudRepository;

class SecondStoreTest {

    @Table(value = "notes", family = "n")
    record Note(@Id String id, String text) {}

    @KeySpace("sessions")
    record Session(@Id String id, String user) {}

    interface Notes extends BigtableRepository<Note, String> {}

    interface PlainNotes extends CrudRepository<Note, String> {}

    interface ReactiveNotes extends ReactiveBigtableRepository<Note, String> {}

    interface Sessions extends KeyValueRepository<Session, String> {}

    @Configuration(proxyBeanMethods = false)
    @EnableBigtableRepositories(considerNestedRepositories = true)
    @EnableMapRepositories(considerNestedRepositories = true)
    static class BothStores {}

    @Test
    void eachStoreClaimsOnlyItsOwnRepositories() {
        Applications.shop().withUserConfiguration(BothStores.class).run(context -> {
            Note note = context.getBean(PlainNotes.class).save(new Note("1", "hello"));
            Session session = context.getBean(Sessions.class).save(new Session("1", "ops"));

            assertThat(context.getBean(Notes.class).findAll()).containsExactly(note);
            assertThat(context.getBean(ReactiveNotes.class).findById("1").block())
                    .isEqualTo(note);
            assertThat(context.getBean(Sessions.class).findAll()).containsExactly(session);
            assertThat(context.getBeanNamesForType(BigtableRepositoryFactoryBean.class))
                    .hasSize(3);
        });
    }
}
