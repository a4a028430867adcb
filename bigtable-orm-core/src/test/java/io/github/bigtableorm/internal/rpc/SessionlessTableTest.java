package io.github.bigtableorm.internal.rpc;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.cloud.bigtable.data.v2.internal.compat.ops.MutateRowShim;
import com.google.cloud.bigtable.data.v2.models.RowMutation;
import com.google.cloud.bigtable.data.v2.models.TableId;
import org.junit.jupiter.api.Test;

class SessionlessTableTest {

    /** The client asks this before it diverts a write to its session transport, which the emulator does not have. */
    @Test
    void theClientsSessionTransportDoesNotTakeIt() {
        RowMutation write = RowMutation.create(new SessionlessTable(TableId.of("notes")), "a")
                .deleteRow();

        assertThat(new MutateRowShim(null).supports(write)).isFalse();
    }
}
