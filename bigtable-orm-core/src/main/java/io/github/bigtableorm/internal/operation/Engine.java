package io.github.bigtableorm.internal.operation;

import static java.util.Objects.requireNonNull;

import com.google.cloud.bigtable.data.v2.BigtableDataClient;
import com.google.common.util.concurrent.MoreExecutors;
import io.github.bigtableorm.engine.BigtableEngine;
import io.github.bigtableorm.engine.EngineSettings;
import io.github.bigtableorm.internal.call.ActiveCalls;
import io.github.bigtableorm.internal.call.AsyncResults;
import io.github.bigtableorm.internal.call.BlockingResults;
import io.github.bigtableorm.internal.call.Call;
import io.github.bigtableorm.internal.call.CallFuture;
import io.github.bigtableorm.internal.call.CallObservation;
import io.github.bigtableorm.internal.call.CallerLane;
import io.github.bigtableorm.internal.call.Cursor;
import io.github.bigtableorm.internal.call.EngineParts;
import io.github.bigtableorm.internal.call.EntityBinding;
import io.github.bigtableorm.internal.call.Execution;
import io.github.bigtableorm.internal.call.Operation;
import io.github.bigtableorm.internal.call.StreamOperation;
import io.github.bigtableorm.internal.model.Callbacks;
import io.github.bigtableorm.internal.model.EntityModel;
import io.github.bigtableorm.internal.rpc.Futures;
import io.github.bigtableorm.mapping.BigtableMappingContext;
import io.github.bigtableorm.mapping.Table;
import io.micrometer.observation.Observation;
import java.lang.reflect.Modifier;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;
import org.springframework.util.ClassUtils;

/** What is inside a {@link BigtableEngine}: it holds each entity's operations, and runs them for the three faces. */
public final class Engine {

    @SuppressWarnings("NonFinalStaticField")
    private static volatile @Nullable Function<BigtableEngine, Engine> opener;

    private final EngineParts parts;
    private final BigtableMappingContext mappingContext;
    private final ActiveCalls active;
    private final Map<Class<?>, EntityOperations<?>> entities;
    private final Function<EntityModel<?>, String> tables;

    public Engine(BigtableDataClient client, BigtableMappingContext mappingContext, EngineSettings settings) {
        this.parts = EngineParts.of(client, settings);
        this.mappingContext = mappingContext;
        this.active = new ActiveCalls(settings.maxPendingCalls(), parts.workers());
        this.entities = new ConcurrentHashMap<>();
        this.tables = EntityModel::table;
    }

    private Engine(Engine shared, Function<EntityModel<?>, String> tables) {
        this.parts = shared.parts;
        this.mappingContext = shared.mappingContext;
        this.active = shared.active;
        this.entities = shared.entities;
        this.tables = tables;
    }

    /** The public class hands over its key, so that none of its own methods need lead inside. */
    public static void openWith(Function<BigtableEngine, Engine> key) {
        opener = key;
    }

    public static Engine of(BigtableEngine engine) {
        return requireNonNull(opener).apply(engine);
    }

    /** The same engine, asking a function for the table at the start of each call. */
    public Engine withTables(Function<EntityModel<?>, String> choice) {
        return new Engine(this, choice);
    }

    /** The table of a call that starts now, on this thread. */
    public String tableOf(EntityModel<?> model) {
        return tables.apply(model);
    }

    public BigtableDataClient client() {
        return parts.client();
    }

    public BigtableMappingContext mappingContext() {
        return mappingContext;
    }

    public EngineSettings settings() {
        return parts.settings();
    }

    Callbacks callbacks() {
        return parts.callbacks();
    }

    /** The operations that there are for an entity. */
    @SuppressWarnings("unchecked")
    public <T> EntityOperations<T> operations(Class<T> type) {
        EntityOperations<?> known = entities.get(type);
        if (known == null) {
            EntityOperations<T> created =
                    EntityOperations.of(EntityBinding.of(EntityModel.of(mappingContext.layout(type)), parts));
            known = Objects.requireNonNullElse(entities.putIfAbsent(type, created), created);
        }
        return (EntityOperations<T>) known;
    }

    /** The operations for an instance's own class. */
    @SuppressWarnings("unchecked")
    public <T> EntityOperations<T> operationsFor(T entity) {
        Assert.notNull(entity, "The entity must not be null");
        Class<?> type = ClassUtils.getUserClass(entity);
        // A subclass that adds nothing of its own is the same entity, not a second one with the same rows.
        while (!entities.containsKey(type) && type.getSuperclass() != null && isSameEntityAsParent(type)) {
            type = type.getSuperclass();
        }
        return operations((Class<T>) type);
    }

    private static boolean isSameEntityAsParent(Class<?> type) {
        return type.getDeclaredAnnotation(Table.class) == null
                && type.getSuperclass().isAnnotationPresent(Table.class)
                && !Modifier.isAbstract(type.getSuperclass().getModifiers());
    }

    /** Runs an operation on the calling thread. */
    public <R> R run(Operation<R> operation) {
        CallerLane lane = new CallerLane();
        Execution execution = start(operation.name(), operation.entity(), false, null, observation -> lane);
        R result = execution.await(lane, execution.begin(operation.body()));
        execution.end(null);
        return result;
    }

    /** Runs an operation as a lazy Stream, which should be closed if it is not read to its end. */
    public <R> Stream<R> stream(StreamOperation<R> operation) {
        CallerLane lane = new CallerLane();
        Execution execution = start(operation.name(), operation.entity(), true, null, observation -> lane);
        return BlockingResults.stream(execution, lane, execution.begin(operation.body()));
    }

    /** Starts an operation. Cancelling the future, or completing it as {@code orTimeout} does, cancels its requests. */
    public <R> CompletableFuture<R> submit(Operation<R> operation) {
        return submit(operation, null);
    }

    /** As {@link #submit(Operation)}, under the given observation rather than the thread's current one. */
    public <R> CompletableFuture<R> submit(Operation<R> operation, @Nullable Observation parent) {
        CompletableFuture<Boolean> begun = new CompletableFuture<>();
        Execution execution = start(
                operation.name(), operation.entity(), false, parent, observation -> workerLane(observation, begun));
        CallFuture<R> result = new CallFuture<>(execution::cancel);
        execution.onStall(error -> execution.finish(error, () -> result.settle(null, error)));
        Futures.attempt(() -> execution.begin(operation.body()))
                .whenComplete((value, error) -> execution.finish(error, () -> result.settle(value, error)));
        begun.complete(true);
        return result;
    }

    /** Opens an operation for a consumer that does not block. */
    public <R> AsyncResults<R> open(StreamOperation<R> operation, @Nullable Observation parent) {
        CompletableFuture<Boolean> begun = new CompletableFuture<>();
        Execution execution = start(
                operation.name(), operation.entity(), true, parent, observation -> workerLane(observation, begun));
        Cursor<R> cursor = execution.begin(operation.body());
        begun.complete(true);
        return new AsyncResults<>(execution, cursor);
    }

    /** Runs a call's steps on workers, one at a time, once the caller has run the first. */
    private Executor workerLane(CallObservation observation, CompletableFuture<?> begun) {
        Executor workers = observation.inCallersScope(parts.workers());
        return MoreExecutors.newSequentialExecutor(steps -> begun.thenRun(() -> workers.execute(steps)));
    }

    private Execution start(
            String name,
            EntityBinding<?> entity,
            boolean streaming,
            @Nullable Observation parent,
            Function<CallObservation, Executor> lane) {
        String table = tableOf(entity.model());
        CallObservation observation = CallObservation.start(settings().observations(), name, entity.model(), parent);
        return new Execution(
                new Call(name, entity, table, settings(), lane.apply(observation), streaming), observation, active);
    }

    /** Refuses new calls, ends streams, and gives the other calls some time to finish before it ends those too. */
    public void stop(String reason, Duration patience) {
        active.stop(reason, patience);
        parts.transport().close();
    }
}
