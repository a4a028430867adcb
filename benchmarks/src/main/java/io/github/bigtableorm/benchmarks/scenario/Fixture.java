package io.github.bigtableorm.benchmarks.scenario;

import io.github.bigtableorm.benchmarks.baseline.EventMapper;
import io.github.bigtableorm.benchmarks.baseline.InvoiceMapper;
import io.github.bigtableorm.benchmarks.baseline.OrderMapper;
import io.github.bigtableorm.benchmarks.baseline.ReadingMapper;
import io.github.bigtableorm.benchmarks.baseline.RowMapper;
import io.github.bigtableorm.benchmarks.model.Event;
import io.github.bigtableorm.benchmarks.model.Ids;
import io.github.bigtableorm.benchmarks.model.Invoice;
import io.github.bigtableorm.benchmarks.model.Order;
import io.github.bigtableorm.benchmarks.model.Reading;
import io.github.bigtableorm.repository.BigtableRepository;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * An entity, with what each side needs to store it.
 *
 * @param <T> the entity
 */
public record Fixture<T>(
        Class<? extends BigtableRepository<T, String>> repository,
        RowMapper<T> mapper,
        IntFunction<T> sample,
        int columns) {

    public static final Fixture<Order> ORDERS =
            new Fixture<>(Order.Repository.class, new OrderMapper(), Order::sample, 10);
    static final Fixture<Reading> READINGS =
            new Fixture<>(Reading.Repository.class, new ReadingMapper(RowMapper.LATEST), Reading::sample, 3);
    static final Fixture<Invoice> INVOICES =
            new Fixture<>(Invoice.Repository.class, new InvoiceMapper(), Invoice::sample, 1);
    static final Fixture<Event> EVENTS = new Fixture<>(Event.Repository.class, new EventMapper(), Event::sample, 1);

    String table() {
        return mapper.table();
    }

    /** With random keys, in no order. */
    List<T> scattered(int count) {
        return Ids.scattered(count).mapToObj(sample).toList();
    }

    List<T> samples(int count) {
        return IntStream.range(0, count).mapToObj(sample).toList();
    }
}
