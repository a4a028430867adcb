package io.github.bigtableorm.benchmarks.model;

import io.github.bigtableorm.key.RowKey;
import io.github.bigtableorm.mapping.Table;
import io.github.bigtableorm.repository.AsyncBigtableRepository;
import io.github.bigtableorm.repository.BigtableRepository;
import io.github.bigtableorm.repository.ReactiveBigtableRepository;
import java.util.List;
import org.springframework.data.annotation.Id;

/** The ten-column entity of the targets. */
@Table(value = "orders", family = "d")
public record Order(
        @Id @RowKey("order#{id}") String id,
        String customer,
        String email,
        String city,
        String note,
        Status status,
        int quantity,
        long totalCents,
        long placedAt,
        double weight,
        boolean paid) {

    public enum Status {
        PLACED,
        PACKED,
        SHIPPED
    }

    public interface Repository extends BigtableRepository<Order, String> {}

    public interface Async extends AsyncBigtableRepository<Order, String> {}

    public interface Reactive extends ReactiveBigtableRepository<Order, String> {}

    private static final List<String> CITIES = List.of("Oslo", "Lisbon", "São Paulo", "Nairobi", "Osaka");

    public static Order sample(int i) {
        return new Order(
                Ids.of(i),
                "Customer " + i,
                "customer" + i + "@example.com",
                CITIES.get(i % CITIES.size()),
                "Leave parcel " + i + " at the side door",
                Status.values()[i % 3],
                1 + i % 20,
                995 + 37L * i,
                1_700_000_000_000L + 1000L * i,
                (1 + i % 4000) / 100.0,
                i % 4 != 0);
    }
}
