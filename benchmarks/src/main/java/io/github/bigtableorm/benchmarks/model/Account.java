package io.github.bigtableorm.benchmarks.model;

import io.github.bigtableorm.key.RowKey;
import io.github.bigtableorm.mapping.Table;
import io.github.bigtableorm.repository.BigtableRepository;
import org.jspecify.annotations.Nullable;
import org.springframework.data.annotation.Id;
import org.springframework.data.annotation.Version;

/** Saved under an optimistic lock. */
@Table(value = "accounts", family = "d")
public record Account(
        @Id @RowKey("account#{id}") String id,
        @Version @Nullable Long version,
        String owner,
        long balance) {

    public interface Repository extends BigtableRepository<Account, String> {}

    public static Account sample(int i) {
        return new Account(Ids.of(i), null, "Owner " + i, 0);
    }

    public Account deposit(long amount) {
        return new Account(id, version, owner, balance + amount);
    }
}
