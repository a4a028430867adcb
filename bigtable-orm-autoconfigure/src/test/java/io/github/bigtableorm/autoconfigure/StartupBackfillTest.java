package io.github.bigtableorm.autoconfigure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.cloud.bigtable.data.v2.BigtableDataClient;
import com.google.cloud.bigtable.data.v2.models.Query;
import com.google.cloud.bigtable.data.v2.models.RowMutation;
import com.google.cloud.bigtable.data.v2.models.TableId;
import io.github.bigtableorm.autoconfigure.shop.Product;
import io.github.bigtableorm.mapping.RawRow;
import io.github.bigtableorm.mapping.RowPatch;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.ApplicationContext;

class StartupBackfillTest {

    static class RenameTitle implements RowPatch<Product> {
        @Override
        public int fromVersion() {
            return 1;
        }

        @Override
        public void apply(RawRow row) {
            row.rename("p", "title", "p", "name");
        }
    }

    private final ApplicationContextRunner shop = Applications.shop().withBean(RenameTitle.class);
    private final ApplicationContextRunner backfilling = shop.withPropertyValues("bigtable.migration.on-startup=true");
    private final ApplicationContextRunner waiting =
            backfilling.withPropertyValues("bigtable.migration.await-completion=true");

    @Test
    void runsInTheBackground() {
        plant(3, "\"tea\"");
        backfilling.run(context -> await().until(() -> oldRows(context) == 0));
    }

    @Test
    void aDryRunWritesNothingAndAnAwaitedOneIsDoneByStartUp() {
        plant(3, "\"tea\"");
        waiting.withPropertyValues("bigtable.migration.dry-run=true")
                .run(context -> assertThat(oldRows(context)).isEqualTo(3));
        waiting.run(context -> assertThat(oldRows(context)).isZero());
    }

    @Test
    void anAwaitedOneFailsStartUpIfARowFails() {
        plant(1, "not JSON");
        waiting.run(context -> assertThat(context).getFailure().hasStackTraceContaining("1 failed"));
    }

    @Test
    void aSlowOneStopsWithTheApplication() {
        plant(20, "\"tea\"");
        backfilling
                .withPropertyValues("bigtable.migration.rows-per-second=0.01")
                .run(context -> assertThat(context).hasNotFailed());
        shop.run(context -> assertThat(oldRows(context)).isGreaterThan(10));
    }

    private void plant(int rows, String title) {
        shop.run(context -> IntStream.range(0, rows)
                .forEach(i -> context.getBean(BigtableDataClient.class)
                        .mutateRow(RowMutation.create(TableId.of("products"), "p" + i)
                                .setCell("p", "title", title))));
    }

    private static long oldRows(ApplicationContext context) {
        return context.getBean(BigtableDataClient.class).readRows(Query.create(TableId.of("products"))).stream()
                .filter(row -> !row.getCells("p", "title").isEmpty())
                .count();
    }
}
