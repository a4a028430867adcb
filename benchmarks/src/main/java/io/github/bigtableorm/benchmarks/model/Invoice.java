package io.github.bigtableorm.benchmarks.model;

import io.github.bigtableorm.key.RowKey;
import io.github.bigtableorm.mapping.Table;
import io.github.bigtableorm.repository.BigtableRepository;
import java.util.List;
import java.util.stream.IntStream;
import org.springframework.data.annotation.Id;

/** One cell of about 100 kB of JSON. */
@Table(value = "invoices", family = "d")
public record Invoice(@Id @RowKey("invoice#{id}") String id, Body body) {

    public record Body(String title, List<Line> lines) {}

    public record Line(String article, String description, int quantity, double price) {}

    public interface Repository extends BigtableRepository<Invoice, String> {}

    public static Invoice sample(int i) {
        return new Invoice(
                Ids.of(i),
                new Body(
                        "Invoice " + i,
                        IntStream.range(0, 1000)
                                .mapToObj(line -> new Line(
                                        Ids.of(i + line),
                                        "Stainless steel bracket, size " + line,
                                        line % 9,
                                        line / 4.0))
                                .toList()));
    }
}
