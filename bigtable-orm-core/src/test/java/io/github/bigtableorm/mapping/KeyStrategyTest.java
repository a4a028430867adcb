package io.github.bigtableorm.mapping;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Lists;
import io.github.bigtableorm.key.KeyStrategy;
import io.github.bigtableorm.query.RowQuery;
import io.github.bigtableorm.template.BigtableTemplate;
import io.github.bigtableorm.testbed.Store;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.springframework.data.annotation.Id;

class KeyStrategyTest {

    @Table(value = "members", family = "f")
    record Member(
            @Id @KeyStrategy(value = "{groupId}:{userId}", lowerCase = true)
            String id,

            String groupId,
            long userId) {}

    @Table(value = "events", family = "f")
    record Event(
            @Id @KeyStrategy("{source}:{#inverseTime}:{#time}")
            String id,

            String source) {}

    @Table(value = "tickets", family = "f")
    record Ticket(@Id @KeyStrategy("t-{#uuid}") String id) {}

    private final BigtableTemplate template = Store.of(Member.class, Event.class, Ticket.class).template;

    @Test
    void aNullIdIsFilledAndASetOneIsKept() {
        assertThat(template.idOf(new Member(null, "Ops", 7))).isEqualTo("ops:7");
        assertThat(template.existsById("ops:7", Member.class)).isFalse();
        assertThat(template.save(new Member(null, "Ops", 7))).isEqualTo(new Member("ops:7", "Ops", 7));
        assertThat(template.save(new Member("Mine", "Ops", 7)).id()).isEqualTo("Mine");
        assertThat(template.save(new Ticket(null)).id()).matches("t-[-0-9a-f]{36}");
    }

    @Test
    void nullAndAmbiguousPropertiesAreRefused() {
        assertThatThrownBy(() -> template.save(new Member(null, null, 7))).hasMessageContaining("'groupId' is null");
        assertThatThrownBy(() -> template.save(new Member(null, "a:b", 7)))
                .hasMessageContainingAll("'groupId'", "could share a row");
        assertThatThrownBy(() -> template.idOf(new Ticket(null))).hasMessageContaining("only saving decides");
    }

    @Test
    void timesAreHexAndNeverRepeatForTheSameProperties() {
        long before = System.currentTimeMillis();
        List<Event> saved = template.saveAll(Collections.nCopies(200, new Event(null, "door")), Event.class);

        assertThat(template.find(RowQuery.of(Event.class))).isEqualTo(Lists.reverse(saved));
        String[] segments = saved.get(0).id().split(":", -1);
        assertThat(saved.get(0).id()).matches("door:7fff[0-9a-f]{12}:0000[0-9a-f]{12}");
        assertThat(Long.parseLong(segments[2], 16))
                .isGreaterThanOrEqualTo(before)
                .isEqualTo(Long.MAX_VALUE - Long.parseLong(segments[1], 16));
    }
}
