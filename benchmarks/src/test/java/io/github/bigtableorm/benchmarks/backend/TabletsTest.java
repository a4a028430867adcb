package io.github.bigtableorm.benchmarks.backend;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.bigtable.v2.Mutation;
import com.google.bigtable.v2.ReadRowsRequest;
import com.google.bigtable.v2.RowRange;
import com.google.bigtable.v2.RowSet;
import com.google.bigtable.v2.SampleRowKeysResponse;
import com.google.common.collect.Streams;
import com.google.protobuf.ByteString;
import io.github.bigtableorm.benchmarks.model.Ids;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What the model charges. Nothing here waits. */
class TabletsTest {

    private static final Tablets FOUR =
            new Tablets(4, Duration.ofNanos(4000), Duration.ofNanos(100), Duration.ofNanos(1));

    @Test
    void samplesSplitTheKeysEvenlyAndEndWithAnEmptyKey() {
        assertThat(FOUR.samples())
                .extracting(SampleRowKeysResponse::getRowKey)
                .containsExactly(key(250_000), key(500_000), key(750_000), ByteString.EMPTY);
        assertThat(FOUR.samples())
                .extracting(sample -> sample.getOffsetBytes() >> 20)
                .containsExactly(512L, 1024L, 1536L, 2048L);
        assertThat(keys(0, 249_999, 250_000, 999_999)).extracting(FOUR::indexOf).containsExactly(0, 0, 1, 3);
    }

    @Test
    void aWritePaysOnceForEachTabletAndEachRow() {
        assertThat(FOUR.writeNanos(keys(900_000))).isEqualTo(4001);
        assertThat(FOUR.writeNanos(keys(1, 2, 3))).isEqualTo(4003);
        assertThat(FOUR.writeNanos(keys(1, 900_000, 2, 300_000))).isEqualTo(4204);
    }

    @Test
    void aSlowTabletHoldsUpOnlyTheRequestsThatTouchIt() {
        Tablets slow = FOUR.withSlowTablet(Duration.ofNanos(90_000));
        assertThat(slow.writeNanos(keys(500_000))).isEqualTo(90_001);
        assertThat(slow.writeNanos(keys(1, 500_000))).isEqualTo(94_002);
        assertThat(slow.writeNanos(keys(1, 750_000))).isEqualTo(4102);
    }

    @Test
    void aReadAnswersTabletByTabletAndPaysForKeysThatAreAbsent() throws IOException {
        assertThat(read(RowSet.newBuilder().addAllRowKeys(keys(900_000, 2, 600_000, 1)), 0))
                .containsExactly("rows at 4002", "nothing at 4102", "rows at 4203");
    }

    @Test
    void aScanVisitsTheTabletsOfItsRangeUntilItsLimit() throws IOException {
        assertThat(read(RowSet.newBuilder(), 0))
                .containsExactly("rows at 4002", "rows at 4103", "nothing at 4203", "rows at 4304");
        assertThat(read(RowSet.newBuilder(), 3)).containsExactly("rows at 4002", "rows at 4103");
        RowRange.Builder second = RowRange.newBuilder().setStartKeyClosed(key(250_000));
        assertThat(read(RowSet.newBuilder().addRowRanges(second.setEndKeyOpen(key(500_000))), 0))
                .containsExactly("rows at 4001");
        assertThat(read(RowSet.newBuilder().addRowRanges(second.setEndKeyClosed(key(500_000))), 0))
                .containsExactly("rows at 4001", "nothing at 4101");
    }

    private static List<String> read(RowSet.Builder rows, int limit) throws IOException {
        ReplayTable table = new ReplayTable();
        Mutation cell = Mutation.newBuilder()
                .setSetCell(Mutation.SetCell.newBuilder().setFamilyName("d"))
                .build();
        for (ByteString key : keys(1, 2, 300_000, 900_000)) {
            table.apply(key, List.of(cell));
        }
        ReadRowsRequest request =
                ReadRowsRequest.newBuilder().setRows(rows).setRowsLimit(limit).build();
        return Streams.stream(new ReadReplies(FOUR, table, request))
                .map(reply -> (reply.message() == null ? "nothing" : "rows") + " at " + reply.afterNanos())
                .toList();
    }

    private static List<ByteString> keys(int... numbers) {
        return IntStream.of(numbers).mapToObj(TabletsTest::key).toList();
    }

    private static ByteString key(int number) {
        return Tablets.keyOf(Ids.of(number));
    }
}
