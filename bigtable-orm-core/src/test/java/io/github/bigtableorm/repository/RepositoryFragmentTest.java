package io.github.bigtableorm.repository;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.bigtableorm.repository.support.BigtableRepositoryFactory;
import io.github.bigtableorm.template.BigtableTemplate;
import io.github.bigtableorm.testbed.Shop.Note;
import io.github.bigtableorm.testbed.Store;
import org.junit.jupiter.api.Test;
import org.springframework.data.repository.core.support.RepositoryComposition.RepositoryFragments;

class RepositoryFragmentTest {

    public interface Shouting {
        Note shout(String id);
    }

    record TemplateShouting(BigtableTemplate template) implements Shouting {
        @Override
        public Note shout(String id) {
            return template.save(
                    new Note(id, template.findById(id, Note.class).orElseThrow().text() + "!"));
        }
    }

    interface LoudNotes extends BigtableRepository<Note, String>, Shouting {
        default Note shoutTwice(String id) {
            shout(id);
            return shout(id);
        }
    }

    @Test
    void aFragmentNeedsNoContainer() {
        try (Store store = Store.of(Note.class)) {
            LoudNotes notes = new BigtableRepositoryFactory(store.template)
                    .getRepository(LoudNotes.class, RepositoryFragments.just(new TemplateShouting(store.template)));
            notes.save(new Note("a", "hey"));
            notes.shoutTwice("a");
            assertThat(notes.findAll()).containsExactly(new Note("a", "hey!!"));
        }
    }
}
