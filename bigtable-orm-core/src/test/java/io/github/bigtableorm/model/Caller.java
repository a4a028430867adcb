package io.github.bigtableorm.model;

import static io.github.bigtableorm.query.Criteria.where;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.bigtableorm.query.Criteria;
import io.github.bigtableorm.query.RowQuery;
import io.github.bigtableorm.query.Update;
import io.github.bigtableorm.template.BigtableTemplate;
import io.github.bigtableorm.transfer.JsonLines;
import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessException;
import tools.jackson.databind.json.JsonMapper;

/** One thread's use of one entity type: it makes random calls, and notes what each meant and how it ended. */
final class Caller {

    private static final JsonMapper JSON = JsonMapper.builder().build();

    private final String name;
    private final BigtableTemplate template;
    private final Shape shape;
    private final Class<Object> type;
    private final Round round;
    private final Journal journal;
    private final Random random;
    private final Spec spec;
    private final Changes changes;
    private final Map<String, Object> lastSeen = new HashMap<>();
    private final List<Consumer<String>> calls = new ArrayList<>();

    Caller(String name, BigtableTemplate template, Shape shape, Round round, Random random) {
        this.name = name;
        this.template = template;
        this.shape = shape;
        this.type = shape.type();
        this.round = round;
        this.journal = round.journal();
        this.random = random;
        this.spec = new Spec(shape, round.ledger()::sharedItsMillisecond);
        this.changes = new Changes(shape, random, round.ledger());

        offer(10, "id", this::read);
        offer(4, "id", this::save);
        offer(2, "id", id -> saveAll());
        offer(2, "id", this::insert);
        offer(2, "id", this::claim);
        offer(1, "id", this::renew);
        offer(1, "id", id -> update(id, changes.signed("state", changes.state())));
        offer(1, "id", id -> update(id, Changes.of(random.nextBoolean() ? "note" : "state", null)));
        offer(1, "id", id -> createIfAbsent(id, changes.signed("state", changes.state())));
        offer(1, "id", this::deleteById);
        offer(1, "id", id -> deleteAllById());
        offer(2, "id", id -> sweep());
        offer(shape.has("log") ? 0 : 1, "id", this::importRecord);
        offer(2, "best", id -> raise(id, "best"));
        offer(1, "best", id -> update(id, Changes.of("best", null)));
        offer(4, "version", this::modify);
        offer(1, "version", this::deleteLoaded);
        offer(shape.has("version") && shape.typeOf("version") == Long.class ? 2 : 0, "version", this::expectVersion);
        offer(3, "level", id -> raise(id, "level"));
        offer(2, "level", id -> update(id, Changes.of("level", random.nextInt(4) == 0 ? null : changes.number())));
        offer(1, "level", id -> createIfAbsent(id, changes.signed("level", changes.number())));
        offer(4, "hits", id -> increment(id, "hits"));
        offer(3, "total", id -> increment(id, "total"));
        offer(
                2,
                "tags",
                id -> update(id, Changes.of(changes.entry(), round.ledger().nextToken())));
        offer(
                2,
                "tags",
                id -> createIfAbsent(
                        id, Changes.of(changes.entry(), round.ledger().nextToken())));
        offer(2, "tags", id -> update(id, Changes.of(changes.entry(), null)));
        offer(1, "hits", id -> add(id, "hits"));
        offer(2, "total", id -> add(id, "total"));
    }

    private void offer(int weight, String neededProperty, Consumer<String> call) {
        if (shape.has(neededProperty)) {
            calls.addAll(Collections.nCopies(weight, call));
        }
    }

    void callOnce() {
        calls.get(random.nextInt(calls.size()))
                .accept(round.ids().get(random.nextInt(round.ids().size())));
    }

    private void read(String id) {
        long start = journal.tick();
        try {
            lastSeen.put(id, template.findById(id, type).orElse(null));
            journal.read(shape, id, start, name + " findById", lastSeen.get(id));
        } catch (DataAccessException e) {
            journal.failedRead();
        }
    }

    /** A copy to start from, which is often stale. */
    private @Nullable Object load(String id) {
        if (random.nextInt(3) < (shape.has("version") ? 2 : 1)) {
            read(id);
        }
        return lastSeen.get(id);
    }

    private record Save(
            Object entity,
            Map<String, Object> change,
            @Nullable Object version) {
        @Override
        public String toString() {
            return change + (version == null ? "" : " at version " + version);
        }
    }

    private Save edit(String id, @Nullable Object loaded) {
        Map<String, Object> change = changes.whole(loaded);
        Object version = shape.get(loaded, "version");
        return new Save(changes.entity(id, change, loaded, version), change, version);
    }

    private void noteSave(String id, long start, String verb, Save save, Outcome outcome) {
        note(id, start, verb + " " + save, spec.save(save.change(), save.version()), save.change(), outcome);
    }

    private void save(String id) {
        Save save = edit(id, load(id));
        long start = journal.tick();
        noteSave(
                id,
                start,
                "save",
                save,
                run(() -> template.save(save.entity(), type)).apply(id));
    }

    private void saveAll() {
        List<String> ids = someIds();
        List<Save> saves = ids.stream().map(id -> edit(id, load(id))).toList();
        long start = journal.tick();
        Function<String, Outcome> outcomes =
                run(() -> template.saveAll(saves.stream().map(Save::entity).toList(), type));
        for (int i = 0; i < ids.size(); i++) {
            noteSave(ids.get(i), start, "saveAll", saves.get(i), outcomes.apply(ids.get(i)));
        }
    }

    private void insert(String id) {
        Map<String, Object> change = changes.whole(lastSeen.get(id));
        Object entity = changes.entity(id, change, lastSeen.get(id), null);
        write(id, "insert " + change, spec.insert(change), change, () -> template.insert(entity, type));
    }

    /** Noted as the reads and the locked save that it is made of, since a numeric version can recur between them. */
    private void modify(String id) {
        class Attempts {
            long since = journal.tick();
            Save last;

            Object next(Object current) {
                journal.read(shape, id, since, name + " modify loads", current);
                since = journal.tick();
                last = edit(id, current);
                return last.entity();
            }
        }
        Attempts attempts = new Attempts();
        try {
            if (template.modify(id, type, attempts::next).isEmpty()) {
                journal.read(shape, id, attempts.since, name + " modify loads", null);
            } else {
                noteSave(id, attempts.since, "modify", attempts.last, Outcome.DONE);
            }
        } catch (DataAccessException e) {
            if (attempts.last == null) {
                journal.failedRead();
            } else {
                noteSave(id, attempts.since, "modify", attempts.last, Outcome.of(e, id));
            }
        }
    }

    private void importRecord(String id) {
        Map<String, Object> change = changes.record();
        Map<String, Object> record = shape.stored(change);
        record.put("id", id);
        ByteArrayInputStream line = new ByteArrayInputStream(JSON.writeValueAsBytes(record));
        write(
                id,
                "import " + change,
                spec.importRecord(change),
                change,
                () -> new JsonLines(template).importFrom(line, "record", type));
    }

    private void claim(String id) {
        update(id, changes.signed("state", "TAKEN"), "state = NEW", stateIs("NEW"), inState("NEW"));
    }

    private void renew(String id) {
        update(id, Changes.of("state", "NEW"), "state = EXPIRED", stateIs("EXPIRED"), inState("EXPIRED"));
    }

    private void raise(String id, String property) {
        int value = changes.number();
        update(
                id,
                Changes.of(property, value),
                "it is lower",
                Criteria.<Object>where(property).lessThan(value),
                state -> state.get(property) instanceof Integer stored && stored < value);
    }

    private void update(String id, Map<String, Object> change) {
        send(id, "update " + change, spec.update(change, state -> true), change, changes.update(change));
    }

    private void update(
            String id,
            Map<String, Object> change,
            String when,
            Criteria<Object> criteria,
            Predicate<RowState> condition) {
        send(
                id,
                "update " + change + " when " + when,
                spec.update(change, condition),
                change,
                changes.update(change).when(criteria));
    }

    private void createIfAbsent(String id, Map<String, Object> change) {
        send(
                id,
                "createIfAbsent " + change,
                spec.createIfAbsent(change),
                change,
                changes.update(change).createIfAbsent());
    }

    private void expectVersion(String id) {
        long version = shape.get(load(id), "version") instanceof Long seen ? seen : 1;
        Map<String, Object> change = shape.has("level")
                ? changes.signed("level", changes.number())
                : changes.signed("state", changes.state());
        send(
                id,
                "update " + change + " at version " + version,
                spec.update(change, Spec.hasVersion(version)),
                change,
                changes.update(change).expectVersion(version));
    }

    private void send(String id, String text, Write write, Map<String, Object> change, Update<Object> update) {
        long start = journal.tick();
        note(
                id,
                start,
                text,
                write,
                change,
                ask(() -> template.update(id, update)).apply(id));
    }

    private void increment(String id, String counter) {
        long amount = changes.number();
        long start = journal.tick();
        String text = "increment " + counter + " by " + amount;
        try {
            long result = template.increment(id, type, counter, amount);
            // An aggregate's result is read afterwards, and may hold others' writes.
            Write write = Spec.increment(counter, amount, counter.equals("total") ? null : result);
            note(id, start, text + " to " + result, write, Map.of(), Outcome.DONE);
        } catch (DataAccessException e) {
            note(id, start, text, Spec.increment(counter, amount, null), Map.of(), Outcome.of(e, id));
        }
    }

    private void add(String id, String counter) {
        long amount = changes.number();
        write(
                id,
                "add " + amount + " to " + counter,
                Spec.increment(counter, amount, null),
                Map.of(),
                () -> template.addToCounter(id, type, counter, amount));
    }

    private void deleteById(String id) {
        write(id, "deleteById", Spec.delete(state -> true), Map.of(), () -> template.deleteById(id, type));
    }

    private void deleteAllById() {
        List<String> ids = someIds();
        long start = journal.tick();
        Function<String, Outcome> outcomes = run(() -> template.deleteAllById(ids, type));
        ids.forEach(id -> note(id, start, "deleteAllById", Spec.delete(state -> true), Map.of(), outcomes.apply(id)));
    }

    private void deleteLoaded(String id) {
        Object loaded = load(id);
        Object version = shape.get(loaded, "version");
        if (version != null) {
            write(
                    id,
                    "delete at version " + version,
                    Spec.delete(Spec.hasVersion(version)),
                    Map.of(),
                    () -> template.delete(loaded, type));
        }
    }

    private void sweep() {
        List<String> ids = someIds();
        RowQuery<Object, Object> query =
                RowQuery.of(type).where(where("id").in(ids)).where(stateIs("EXPIRED"));
        Predicate<RowState> expired = inState("EXPIRED");
        String text = "delete EXPIRED of " + ids.size();
        long start = journal.tick();
        long count;
        try {
            count = template.deleteAll(query);
        } catch (DataAccessException e) {
            for (String id : ids) {
                // A failure does not say which of the other rows the call had come to.
                boolean untouched = ids.size() == 1 && Outcome.of(e, id) == Outcome.FAILED;
                note(id, start, text, Spec.sweep(expired), Map.of(), untouched ? Outcome.FAILED : Outcome.UNKNOWN);
            }
            return;
        }
        assertThat(count).as("rows deleted of %s", ids).isBetween(0L, (long) ids.size());
        // After a lost answer, the count may include a row that someone else deleted.
        Predicate<RowState> counted = round.faulty() ? expired.or(state -> !state.exists()) : expired;
        Write write =
                count == 0 ? Spec.delete(expired) : count == ids.size() ? Spec.delete(counted) : Spec.sweep(expired);
        for (String id : ids) {
            note(id, start, text + ", counting " + count, write, Map.of(), count == 0 ? Outcome.REFUSED : Outcome.DONE);
        }
    }

    private Criteria<Object> stateIs(String state) {
        return where("state").is(shape.storedState(state));
    }

    private static Predicate<RowState> inState(String expected) {
        return state -> expected.equals(state.get("state"));
    }

    private List<String> someIds() {
        List<String> ids = new ArrayList<>(round.ids());
        Collections.shuffle(ids, random);
        return ids.subList(0, 1 + random.nextInt(2));
    }

    private void write(String id, String text, Write write, Map<String, Object> change, Runnable call) {
        long start = journal.tick();
        note(id, start, text, write, change, run(call).apply(id));
    }

    private void note(String id, long start, String text, Write write, Map<String, Object> change, Outcome outcome) {
        journal.write(shape, id, start, name + " " + text, write, Changes.tokenOf(change), outcome);
    }

    private Function<String, Outcome> run(Runnable call) {
        return ask(() -> {
            call.run();
            return true;
        });
    }

    /** Makes the call, and gives its outcome for each id. */
    private Function<String, Outcome> ask(BooleanSupplier call) {
        try {
            Outcome outcome = call.getAsBoolean() ? Outcome.DONE : Outcome.REFUSED;
            return id -> outcome;
        } catch (DataAccessException e) {
            return id -> {
                Outcome outcome = Outcome.of(e, id);
                if (!round.faulty() && (outcome == Outcome.FAILED || outcome == Outcome.UNKNOWN)) {
                    throw new AssertionError("A write failed though no fault was injected", e);
                }
                return outcome;
            };
        }
    }
}
