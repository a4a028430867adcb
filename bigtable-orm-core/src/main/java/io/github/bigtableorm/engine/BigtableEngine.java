package io.github.bigtableorm.engine;

import com.google.cloud.bigtable.data.v2.BigtableDataClient;
import io.github.bigtableorm.engine.operation.EntityOperations;
import io.github.bigtableorm.internal.write.KnownCells;
import io.github.bigtableorm.mapping.BigtableMappingContext;
import io.github.bigtableorm.mapping.EntityLayout;
import io.github.bigtableorm.mapping.Stamps;
import io.github.bigtableorm.mapping.Table;
import io.micrometer.observation.Observation;
import java.lang.reflect.Modifier;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;
import org.springframework.util.ClassUtils;

/**
 * Runs operations on one client. Templates that share an engine share its merging and its limits. It does not own the
 * client: close the engine first, so that accepted writes finish, and then the client.
 */
public final class BigtableEngine implements AutoCloseable {

    private final BigtableDataClient client;
    private final BigtableMappingContext mappingContext;
    private final EngineSettings settings;
    private final Workers workers = new Workers();
    private final ActiveCalls active;
    private final Stamps stamps;
    private final KnownCells knownCells;
    private final Map<Class<?>, EntityOperations<?>> entities = new ConcurrentHashMap<>();

    /** An engine with the default mapping and settings. */
    public BigtableEngine(BigtableDataClient client) {
        this(client, new BigtableMappingContext(), EngineSettings.builder().build());
    }

    public BigtableEngine(BigtableDataClient client, BigtableMappingContext mappingContext, EngineSettings settings) {
        this.client = client;
        this.mappingContext = mappingContext;
        this.settings = settings;
        this.active = new ActiveCalls(settings.maxPendingCalls());
        this.stamps = Stamps.of(settings.clock());
        this.knownCells = KnownCells.of(stamps);
    }

    public BigtableDataClient client() {
        return client;
    }

    public BigtableMappingContext mappingContext() {
        return mappingContext;
    }

    public EngineSettings settings() {
        return settings;
    }

    /** The operations that there are for an entity. */
    @SuppressWarnings("unchecked")
    public <T> EntityOperations<T> operations(Class<T> type) {
        EntityOperations<?> known = entities.get(type);
        if (known == null) {
            EntityLayout<T> layout = mappingContext.layout(type);
            EntityOperations<T> created = EntityOperations.of(new EntityBinding<>(
                    layout, client, settings, workers, settings.meters().apply(layout), stamps, knownCells));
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
        CallObservation observation = observe(operation.name(), operation.entity(), null);
        Execution execution = execution(operation.name(), operation.entity(), lane, false, observation);
        R result = execution.await(lane, execution.begin(operation.body()));
        execution.end(null);
        return result;
    }

    /** Runs an operation as a lazy Stream, which should be closed if it is not read to its end. */
    public <R> Stream<R> stream(StreamOperation<R> operation) {
        CallerLane lane = new CallerLane();
        CallObservation observation = observe(operation.name(), operation.entity(), null);
        Execution execution = execution(operation.name(), operation.entity(), lane, true, observation);
        return BlockingResults.stream(execution, lane, execution.begin(operation.body()));
    }

    /** Starts an operation. Cancelling the future, or completing it as {@code orTimeout} does, cancels its requests. */
    public <R> CompletableFuture<R> submit(Operation<R> operation) {
        return submit(operation, null);
    }

    /** As {@link #submit(Operation)}, under the given observation rather than the thread's current one. */
    public <R> CompletableFuture<R> submit(Operation<R> operation, @Nullable Observation parent) {
        CallObservation observation = observe(operation.name(), operation.entity(), parent);
        WorkerLane lane = new WorkerLane(observation.inCallersScope(workers));
        Execution execution = execution(operation.name(), operation.entity(), lane, false, observation);
        CallFuture<R> result = new CallFuture<>(execution::cancel);
        Futures.attempt(() -> execution.begin(operation.body())).whenComplete((value, error) -> {
            execution.end(error);
            result.settle(value, error);
        });
        lane.release();
        return result;
    }

    /** Opens an operation for a consumer that does not block. */
    public <R> AsyncResults<R> open(StreamOperation<R> operation, @Nullable Observation parent) {
        CallObservation observation = observe(operation.name(), operation.entity(), parent);
        WorkerLane lane = new WorkerLane(observation.inCallersScope(workers));
        Execution execution = execution(operation.name(), operation.entity(), lane, true, observation);
        Cursor<R> cursor = execution.begin(operation.body());
        lane.release();
        return new AsyncResults<>(execution, lane, cursor);
    }

    private CallObservation observe(String name, EntityBinding<?> entity, @Nullable Observation parent) {
        return CallObservation.start(settings.observations(), name, entity.layout(), parent);
    }

    private Execution execution(
            String name, EntityBinding<?> entity, Executor lane, boolean streaming, CallObservation observation) {
        return new Execution(
                new Call(name, entity, entity.layout().table(), settings, lane, streaming), observation, active);
    }

    /** Fails all calls at once, now and from now on, for a reason that no retry can mend. */
    public void fail(String reason) {
        active.stop(reason, Duration.ZERO);
    }

    /** Refuses new calls, ends open streams, and waits up to the shutdown timeout for the other calls to finish. */
    @Override
    public void close() {
        active.stop("the engine is closed.", settings.shutdownTimeout());
    }
}
