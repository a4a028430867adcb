package io.github.bigtableorm.benchmarks.baseline;

import static com.google.cloud.bigtable.data.v2.models.Filters.FILTERS;

import com.google.cloud.bigtable.data.v2.BigtableDataClient;
import com.google.cloud.bigtable.data.v2.models.ConditionalRowMutation;
import com.google.cloud.bigtable.data.v2.models.Filters.Filter;
import com.google.cloud.bigtable.data.v2.models.Mutation;
import com.google.cloud.bigtable.data.v2.models.TableId;
import com.google.protobuf.ByteString;
import io.github.bigtableorm.benchmarks.model.Account;

/** Saves under an optimistic lock, by hand. */
public record AccountDao(BigtableDataClient client) {

    public static final String TABLE = "accounts";

    private static final TableId TABLE_ID = TableId.of(TABLE);
    private static final ByteString VERSION = ByteString.copyFromUtf8("version");
    private static final ByteString OWNER = ByteString.copyFromUtf8("owner");
    private static final ByteString BALANCE = ByteString.copyFromUtf8("balance");
    private static final Filter VERSION_COLUMN =
            FILTERS.qualifier().rangeWithinFamily("d").startClosed(VERSION).endClosed(VERSION);

    public Account save(Account account) {
        Long loaded = account.version();
        long next = loaded == null ? 1 : loaded + 1;
        long micros = Dao.now();
        Mutation cells = Mutation.create()
                .setCell("d", VERSION, micros, Json.LONG.write(next))
                .setCell("d", OWNER, micros, Json.STRING.write(account.owner()))
                .setCell("d", BALANCE, micros, Json.LONG.write(account.balance()));
        ConditionalRowMutation request = ConditionalRowMutation.create(TABLE_ID, "account#" + account.id());
        if (loaded == null) {
            request.condition(VERSION_COLUMN).otherwise(cells);
        } else {
            ByteString expected = Json.LONG.write(loaded);
            request.condition(FILTERS.chain()
                            .filter(VERSION_COLUMN)
                            .filter(RowMapper.LATEST)
                            .filter(FILTERS.value()
                                    .range()
                                    .startClosed(expected)
                                    .endClosed(expected)))
                    .then(cells);
        }
        if (client.checkAndMutateRow(request) != (loaded != null)) {
            throw new IllegalStateException("Account " + account.id() + " was changed by someone else");
        }
        return new Account(account.id(), next, account.owner(), account.balance());
    }
}
