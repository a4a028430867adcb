package io.github.bigtableorm.benchmarks.scenario;

import static java.util.Objects.requireNonNull;

import com.google.bigtable.v2.MutateRowRequest;
import com.google.bigtable.v2.Mutation.SetCell;
import com.google.cloud.bigtable.data.v2.internal.RequestContext;
import com.google.cloud.bigtable.data.v2.models.DefaultRowAdapter;
import com.google.cloud.bigtable.data.v2.models.Row;
import com.google.cloud.bigtable.data.v2.models.RowAdapter.RowBuilder;
import com.google.cloud.bigtable.data.v2.models.RowMutation;
import com.google.cloud.bigtable.data.v2.models.TableId;
import com.google.protobuf.ByteString;
import com.google.protobuf.UnsafeByteOperations;
import io.github.bigtableorm.benchmarks.baseline.Dao;
import io.github.bigtableorm.benchmarks.baseline.OrderMapper;
import io.github.bigtableorm.benchmarks.measure.DataMismatchException;
import io.github.bigtableorm.benchmarks.model.Order;
import io.github.bigtableorm.internal.mapper.DefaultEntityMapper;
import io.github.bigtableorm.internal.model.EntityModel;
import io.github.bigtableorm.internal.read.EntityReader;
import io.github.bigtableorm.internal.row.StoredRow;
import io.github.bigtableorm.mapping.BigtableMappingContext;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/**
 * Mapping with no server. Reading starts from the cells that the client hands to a RowAdapter and ends at the entity;
 * writing starts from the entity and ends at the RowMutation that the client takes.
 */
@State(Scope.Thread)
public class MappingBenchmark {

    private static final int SAMPLES = 256;
    private static final TableId TABLE = TableId.of("orders");

    private final List<Order> orders = Fixture.ORDERS.samples(SAMPLES);
    private final OrderMapper mapper = new OrderMapper();
    private final RowBuilder<Row> rows = new DefaultRowAdapter().createRowBuilder();

    private final EntityModel<Order> layout = EntityModel.of(new BigtableMappingContext().layout(Order.class));
    private final DefaultEntityMapper<Order> ours = new DefaultEntityMapper<>(layout);
    private final RowBuilder<StoredRow> storedRows =
            ours.rowAdapter(layout.table()).createRowBuilder();
    private final EntityReader<Order> reader = ours.reader();

    private final List<WireRow> wireRows =
            orders.stream().map(order -> WireRow.of(byHand(order))).toList();
    private int next;

    /** A row's cells in the order in which the service sends them. */
    private record WireRow(ByteString key, List<SetCell> cells) {

        static WireRow of(RowMutation mutation) {
            MutateRowRequest request = mutation.toProto(RequestContext.create("p", "i", ""));
            return new WireRow(
                    request.getRowKey(),
                    request.getMutationsList().stream()
                            .filter(each -> each.hasSetCell())
                            .map(each -> each.getSetCell().toBuilder()
                                    .setTimestampMicros(1000)
                                    .build())
                            .sorted(Comparator.comparing(
                                    SetCell::getColumnQualifier, ByteString.unsignedLexicographicalComparator()))
                            .toList());
        }

        /** Bytes are wrapped anew, as those off the wire have no hash code cached. */
        <R> R feed(RowBuilder<R> builder) {
            builder.startRow(key);
            for (SetCell cell : cells) {
                ByteString qualifier = cell.getColumnQualifier();
                builder.startCell(
                        cell.getFamilyName(),
                        UnsafeByteOperations.unsafeWrap(qualifier.toByteArray()),
                        cell.getTimestampMicros(),
                        List.of(),
                        cell.getValue().size());
                builder.cellValue(cell.getValue());
                builder.finishCell();
            }
            R row = builder.finishRow();
            builder.reset();
            return row;
        }
    }

    /** Throws unless the two sides agree on every sample, both ways. */
    void check() {
        DataMismatchException.requireSame("Read", each(this::readByHand), each(this::readByRepository));
        DataMismatchException.requireSame(
                "Written", each(() -> WireRow.of(writeByHand())), each(() -> WireRow.of(writeByRepository())));
    }

    private static List<Object> each(Supplier<Object> call) {
        return Stream.generate(call).limit(SAMPLES).toList();
    }

    private int advance() {
        next = (next + 1) % SAMPLES;
        return next;
    }

    @Benchmark
    public Order readByHand() {
        return mapper.read(wireRows.get(advance()).feed(rows));
    }

    @Benchmark
    public Order readByRepository() {
        StoredRow row = requireNonNull(reader.visible(wireRows.get(advance()).feed(storedRows)));
        return reader.read(row, requireNonNull(layout.key().decode(row.key())));
    }

    @Benchmark
    public RowMutation writeByHand() {
        return byHand(orders.get(advance()));
    }

    private RowMutation byHand(Order order) {
        return RowMutation.create(TABLE, mapper.key(order.id()), mapper.write(order, Dao.now()));
    }

    @Benchmark
    public RowMutation writeByRepository() {
        return ours.toMutation(orders.get(advance()));
    }
}
