package io.github.bigtableorm.transfer;

import java.time.Duration;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The settings of a {@link JsonLines}. With no listener for bad records, the first one stops the transfer. */
record TransferSettings(
        int maxRecordBytes,
        @Nullable Consumer<BadRecord> onBadRecord,
        Consumer<TransferSummary> onProgress,
        Duration pollInterval) {}
