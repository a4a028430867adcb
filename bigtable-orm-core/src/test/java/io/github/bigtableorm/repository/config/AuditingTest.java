package io.github.bigtableorm.repository.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.github.bigtableorm.engine.BigtableEngine;
import io.github.bigtableorm.mapping.Table;
import io.github.bigtableorm.query.Update;
import io.github.bigtableorm.template.AsyncBigtableTemplate;
import io.github.bigtableorm.template.BigtableTemplate;
import io.github.bigtableorm.template.ReactiveBigtableTemplate;
import io.github.bigtableorm.testbed.Store;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.beans.factory.support.AbstractBeanDefinition;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.data.annotation.CreatedBy;
import org.springframework.data.annotation.CreatedDate;
import org.springframework.data.annotation.Id;
import org.springframework.data.annotation.LastModifiedBy;
import org.springframework.data.annotation.LastModifiedDate;
import org.springframework.data.annotation.Version;
import org.springframework.data.auditing.DateTimeProvider;
import org.springframework.data.domain.AuditorAware;
import org.springframework.data.domain.ReactiveAuditorAware;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.util.context.Context;

class AuditingTest {

    @Table(value = "memos", family = "m")
    record Memo(
            @Id String id,
            @Version Long version,
            @CreatedDate Instant created,
            @CreatedBy String author,
            @LastModifiedDate Instant modified,
            @LastModifiedBy String editor) {}

    @Table(value = "letters", family = "l")
    static class Letter {
        @Id
        String id;

        @Version
        long version;

        @CreatedDate
        Instant created;

        @CreatedBy
        String author;

        @LastModifiedDate
        Instant modified;

        @LastModifiedBy
        String editor;
    }

    enum Face {
        BLOCKING,
        ASYNC,
        REACTIVE;

        <T> T save(BigtableEngine engine, T entity) {
            return switch (this) {
                case BLOCKING -> new BigtableTemplate(engine).save(entity);
                case ASYNC -> new AsyncBigtableTemplate(engine).save(entity).join();
                case REACTIVE ->
                    new ReactiveBigtableTemplate(engine).save(entity).block();
            };
        }

        <T> boolean update(BigtableEngine engine, String id, Update<T> update) {
            return switch (this) {
                case BLOCKING -> new BigtableTemplate(engine).update(id, update);
                case ASYNC ->
                    new AsyncBigtableTemplate(engine).update(id, update).join();
                case REACTIVE ->
                    new ReactiveBigtableTemplate(engine).update(id, update).block();
            };
        }
    }

    @Table(value = "drafts", family = "d")
    record Draft(
            @Id String id,
            @Version UUID version,
            String text,
            @CreatedBy String author,
            @CreatedDate Instant created,
            @LastModifiedBy String editor,
            @LastModifiedDate long modified) {}

    private static final Instant MONDAY = Instant.parse("2025-03-03T09:00:00Z");
    private static final Instant TUESDAY = Instant.parse("2025-03-04T09:00:00Z");
    // As with a security context, only the caller's thread knows the user.
    private static final ThreadLocal<String> USER = new ThreadLocal<>();

    @Configuration(proxyBeanMethods = false)
    @EnableBigtableAuditing(dateTimeProviderRef = "clock")
    static class Auditing {
        @Bean
        AuditorAware<String> auditor() {
            return () -> Optional.ofNullable(USER.get());
        }

        @Bean
        DateTimeProvider clock() {
            return () -> Optional.of("writer".equals(USER.get()) ? MONDAY : TUESDAY);
        }
    }

    @Configuration(proxyBeanMethods = false)
    @EnableBigtableAuditing
    static class ReactiveOnly {
        @Bean
        ReactiveAuditorAware<String> auditor() {
            return () -> Mono.deferContextual(context ->
                    Mono.<String>justOrEmpty(context.getOrEmpty("user")).delayElement(Duration.ofMillis(1)));
        }
    }

    private final AnnotationConfigApplicationContext context = new AnnotationConfigApplicationContext(Auditing.class);
    private final Store store =
            Store.builder().settings(settings -> settings.beans(context)).open(Memo.class, Letter.class, Draft.class);

    @ParameterizedTest
    @EnumSource
    void anUpdateMarksItsChangeAndAlsoTheCreationIfItCreates(Face face) {
        Update<Draft> update = Update.of(Draft.class).set(Draft::text, "text").createIfAbsent();
        USER.set("writer");
        face.update(store.engine, "1", update);
        USER.set("reviewer");
        face.update(store.engine, "1", update);

        Draft draft = store.template.findById("1", Draft.class).orElseThrow();
        assertThat(draft)
                .isEqualTo(
                        new Draft("1", draft.version(), "text", "writer", MONDAY, "reviewer", TUESDAY.toEpochMilli()));

        face.update(store.engine, "1", Update.of(Draft.class).set(Draft::editor, "named outright"));
        assertThat(store.template.findById("1", Draft.class).orElseThrow().editor())
                .isEqualTo("named outright");
    }

    @AfterEach
    void close() {
        USER.remove();
        store.close();
        context.close();
    }

    @ParameterizedTest
    @EnumSource
    void aRecordKeepsItsCreationAndShowsItsLastChange(Face face) {
        USER.set("writer");
        Memo first = face.save(store.engine, new Memo("1", null, null, null, null, null));
        USER.set("reviewer");
        Memo second = face.save(store.engine, first);

        assertThat(first).isEqualTo(new Memo("1", 1L, MONDAY, "writer", MONDAY, "writer"));
        assertThat(second).isEqualTo(new Memo("1", 2L, MONDAY, "writer", TUESDAY, "reviewer"));
        assertThat(store.template.findById("1", Memo.class)).contains(second);
    }

    @ParameterizedTest
    @EnumSource
    void aBeanIsFilledInPlace(Face face) {
        Letter letter = new Letter();
        letter.id = "1";
        USER.set("writer");
        face.save(store.engine, letter);
        USER.set("reviewer");
        face.save(store.engine, letter);

        assertThat(List.of(letter, store.template.findById("1", Letter.class).orElseThrow()))
                .extracting(each -> each.created, each -> each.author, each -> each.modified, each -> each.editor)
                .containsOnly(tuple(MONDAY, "writer", TUESDAY, "reviewer"));
    }

    @Test
    void theAuditorIsFoundWithoutTheAutowiringOfSettersThatAotDrops() {
        try (AnnotationConfigApplicationContext beans = new AnnotationConfigApplicationContext()) {
            beans.register(Auditing.class);
            beans.addBeanFactoryPostProcessor(
                    factory -> ((AbstractBeanDefinition) factory.getBeanDefinition("bigtableAuditingHandler"))
                            .setAutowireMode(AbstractBeanDefinition.AUTOWIRE_NO));
            beans.refresh();
            USER.set("writer");

            assertThat(beans.getBean(AuditingCallback.class)
                            .onBeforeConvert(new Memo("1", null, null, null, null, null), "memos"))
                    .isEqualTo(new Memo("1", null, MONDAY, "writer", MONDAY, "writer"));
        }
    }

    @Test
    void aRowFromBeforeLockingKeepsItsCreation() {
        store.put("memos", "saved", "m", "created", "\"2020-01-01T00:00:00Z\"");
        store.put("memos", "modified", "m", "author", "\"founder\"");
        USER.set("reviewer");

        assertThat(store.template.save(
                        store.template.findById("saved", Memo.class).orElseThrow()))
                .isEqualTo(
                        new Memo("saved", 1L, Instant.parse("2020-01-01T00:00:00Z"), "reviewer", TUESDAY, "reviewer"));
        assertThat(store.template.modify("modified", Memo.class, memo -> memo))
                .contains(new Memo("modified", 1L, TUESDAY, "founder", TUESDAY, "reviewer"));
    }

    @Test
    void eachReactiveSaveTakesTheAuditorOfItsOwnSubscriber() {
        try (AnnotationConfigApplicationContext beans = new AnnotationConfigApplicationContext(ReactiveOnly.class);
                Store memos = Store.builder()
                        .settings(settings -> settings.beans(beans))
                        .open(Memo.class)) {
            saveSideBySide(new ReactiveBigtableTemplate(memos.engine));
        }
    }

    private static void saveSideBySide(ReactiveBigtableTemplate reactive) {
        Flux<Memo> saves = Flux.range(0, 30).flatMap(i -> {
            Memo memo = new Memo("m" + i, null, null, null, null, null);
            Flux<Memo> create = switch (i % 3) {
                case 0 -> reactive.save(memo).flux();
                case 1 -> reactive.insert(memo).flux();
                default -> reactive.saveAll(List.of(memo), Memo.class);
            };
            return create.contextWrite(Context.of("user", "author of m" + i))
                    .then(reactive.modify(memo.id(), Memo.class, loaded -> loaded)
                            .contextWrite(Context.of("user", "editor of m" + i)));
        });

        assertThat(saves.collectList().block())
                .hasSize(30)
                .allSatisfy(memo -> assertThat(List.of(memo.author(), memo.editor()))
                        .containsExactly("author of " + memo.id(), "editor of " + memo.id()));
    }

    @Test
    void aModificationIsAuditedToo() {
        USER.set("writer");
        store.template.save(new Memo("1", null, null, null, null, null));
        USER.set("reviewer");
        assertThat(store.template
                        .modify("1", Memo.class, memo -> memo)
                        .orElseThrow()
                        .editor())
                .isEqualTo("reviewer");

        USER.set("publisher");
        AsyncBigtableTemplate async = new AsyncBigtableTemplate(store.engine);
        assertThat(async.modify("1", Memo.class, memo -> memo)
                        .join()
                        .orElseThrow()
                        .editor())
                .isEqualTo("publisher");
    }
}
