package io.github.bigtableorm.testbed;

import com.google.cloud.bigtable.data.v2.BigtableDataClient;
import com.google.cloud.bigtable.data.v2.models.Query;
import com.google.cloud.bigtable.data.v2.models.Row;
import com.google.cloud.bigtable.data.v2.models.RowMutation;
import com.google.cloud.bigtable.data.v2.models.TableId;
import com.google.protobuf.ByteString;
import io.github.bigtableorm.codec.JsonMapperCustomizer;
import io.github.bigtableorm.engine.BigtableEngine;
import io.github.bigtableorm.engine.EngineSettings;
import io.github.bigtableorm.internal.operation.Engine;
import io.github.bigtableorm.mapping.BigtableMappingContext;
import io.github.bigtableorm.mapping.RowPatch;
import io.github.bigtableorm.repository.support.BigtableRepositoryFactory;
import io.github.bigtableorm.schema.SchemaManager;
import io.github.bigtableorm.template.BigtableTemplate;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/** An engine on fresh tables of the emulator, with the plain client beside it to see and plant cells. */
public final class Store implements AutoCloseable {

    public final BigtableMappingContext context = new BigtableMappingContext();
    public final BigtableEngine engine;
    public final BigtableTemplate template;
    private final String prefix;

    private Store(Builder builder, Class<?>... entities) {
        this.prefix = builder.prefix;
        context.setTableNames((type, declared) -> prefix + declared);
        context.setPatches(builder.patches);
        context.setJsonCustomizers(builder.customizers);
        context.declare(List.of(entities));
        new SchemaManager(Emulator.admin(), Emulator.PROJECT, Emulator.INSTANCE).create(context.layouts());
        this.engine = new BigtableEngine(builder.client, context, builder.settings.build());
        this.template = new BigtableTemplate(engine);
    }

    public static Store of(Class<?>... entities) {
        return builder().open(entities);
    }

    public static Builder builder() {
        return new Builder();
    }

    /** Starts another application, with a mapping of its own, on the same tables. */
    public Builder sibling() {
        Builder builder = new Builder();
        builder.prefix = prefix;
        return builder;
    }

    public <R> R repository(Class<R> type) {
        return new BigtableRepositoryFactory(template).getRepository(type);
    }

    /** Has the engine hear of these entities' tablets now, rather than once calls overlap. */
    public Store knowingTablets(Class<?>... entities) {
        Engine inner = Engine.of(engine);
        for (Class<?> entity : entities) {
            inner.run(inner.operations(entity).entity().operation("sample", call -> call.sampleKeys()));
        }
        return this;
    }

    public TableId table(String declaredName) {
        return TableId.of(prefix + declaredName);
    }

    /** Writes a cell with the plain client, at the server's time. */
    public void put(String table, String key, String family, String qualifier, String value) {
        put(table, key, family, qualifier, -1, ByteString.copyFromUtf8(value));
    }

    public void put(String table, String key, String family, String qualifier, long micros, ByteString value) {
        Emulator.client()
                .mutateRow(RowMutation.create(
                        table(table),
                        key,
                        com.google.cloud.bigtable.data.v2.models.Mutation.createUnsafe()
                                .setCell(family, ByteString.copyFromUtf8(qualifier), micros, value)));
    }

    /** The newest cells of a row as text, by "family:qualifier". */
    public Map<String, String> cells(String table, String key) {
        Row row = Emulator.client().readRow(table(table), key);
        Map<String, String> cells = new TreeMap<>();
        if (row != null) {
            row.getCells()
                    .forEach(cell -> cells.putIfAbsent(
                            cell.getFamily() + ":" + cell.getQualifier().toStringUtf8(),
                            cell.getValue().toStringUtf8()));
        }
        return cells;
    }

    public List<String> keys(String table) {
        return Emulator.client().readRows(Query.create(table(table))).stream()
                .map(row -> row.getKey().toStringUtf8())
                .toList();
    }

    @Override
    public void close() {
        engine.close();
    }

    public static final class Builder {

        private String prefix = Emulator.uniquePrefix();
        private BigtableDataClient client = Emulator.client();
        private List<RowPatch<?>> patches = List.of();
        private List<JsonMapperCustomizer> customizers = List.of();
        private final EngineSettings.Builder settings = EngineSettings.builder();

        public Builder through(StrictProxy proxy) {
            this.client = proxy.client();
            return this;
        }

        public Builder patches(RowPatch<?>... patches) {
            this.patches = List.of(patches);
            return this;
        }

        public Builder json(JsonMapperCustomizer customizer) {
            this.customizers = List.of(customizer);
            return this;
        }

        public Builder settings(Consumer<EngineSettings.Builder> adjust) {
            adjust.accept(settings);
            return this;
        }

        public Store open(Class<?>... entities) {
            return new Store(this, entities);
        }
    }
}
