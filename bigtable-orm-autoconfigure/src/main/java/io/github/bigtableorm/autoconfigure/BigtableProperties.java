package io.github.bigtableorm.autoconfigure;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.boot.convert.DurationUnit;
import org.springframework.core.io.Resource;
import org.springframework.util.Assert;

/**
 * The {@code bigtable.*} properties.
 *
 * @param projectId Google Cloud project of the instance. Required unless an emulator is used.
 * @param instanceId Bigtable instance. Required unless an emulator is used.
 * @param appProfileId App profile. Conditional writes and increments need one with single-cluster routing.
 * @param timeout Deadline of one request about single rows, with its retries.
 * @param scanTimeout How long a server may be silent during a range read. By default 30 minutes, or the timeout if that is longer.
 * @param bulkTimeout Deadline of one batch of a bulk write. By default 2 minutes, or the timeout if that is longer.
 * @param shutdownTimeout How long shutdown waits for the calls in progress.
 * @param maxPendingCalls Number of calls in progress at which more are refused.
 * @param tablePrefix Text put in front of every table's name.
 * @param tableNames Names to use instead of those in the entities' Table annotations, by simple or full class name.
 */
@ConfigurationProperties("bigtable")
public record BigtableProperties(
        @Nullable String projectId,
        @Nullable String instanceId,
        @Nullable String appProfileId,

        @DefaultValue("10s") @DurationUnit(ChronoUnit.SECONDS)
        Duration timeout,

        @DurationUnit(ChronoUnit.SECONDS) @Nullable Duration scanTimeout,
        @DurationUnit(ChronoUnit.SECONDS) @Nullable Duration bulkTimeout,

        @DefaultValue("30s") @DurationUnit(ChronoUnit.SECONDS)
        Duration shutdownTimeout,

        @DefaultValue("20000") int maxPendingCalls,
        @DefaultValue("") String tablePrefix,
        @DefaultValue Map<String, String> tableNames,
        @DefaultValue Credentials credentials,
        @DefaultValue Emulator emulator,
        @DefaultValue Merging merging,
        @DefaultValue Schema schema,
        @DefaultValue Migration migration) {

    public BigtableProperties {
        Assert.isTrue(timeout.toMillis() > 0, "bigtable.timeout must be 1 ms or more");
        Assert.isTrue(scanTimeout == null || scanTimeout.toMillis() > 0, "bigtable.scan-timeout must be 1 ms or more");
        Assert.isTrue(bulkTimeout == null || bulkTimeout.toMillis() > 0, "bigtable.bulk-timeout must be 1 ms or more");
        Assert.isTrue(!shutdownTimeout.isNegative(), "bigtable.shutdown-timeout must not be negative");
        Assert.isTrue(maxPendingCalls > 0, "bigtable.max-pending-calls must be 1 or more");
    }

    /**
     * A service account key, for where Application Default Credentials will not do.
     *
     * @param location Service account key in JSON, such as "file:/run/secrets/bigtable.json".
     * @param encodedKey Service account key in JSON, encoded in Base64.
     */
    public record Credentials(
            @Nullable Resource location, @Nullable String encodedKey) {

        /** Leaves the key out. */
        @Override
        public String toString() {
            return "Credentials[location=" + location + "]";
        }
    }

    /**
     * An emulator to use instead of the service.
     *
     * @param host Host and port of a running emulator. Wins over the embedded one.
     * @param embedded Whether to start and stop an emulator with the application. Its data is lost when it stops.
     */
    public record Emulator(
            @Nullable String host, @DefaultValue("false") boolean embedded) {}

    /**
     * The merging of calls.
     *
     * @param enabled Whether concurrent single-row reads and writes share requests.
     */
    public record Merging(@DefaultValue("true") boolean enabled) {}

    /**
     * The schema step of start-up.
     *
     * @param action What to do about tables and families at start-up. By default "create" on the embedded emulator, and otherwise "none".
     * @param timeout Deadline of one call to the admin API.
     */
    public record Schema(
            @Nullable Action action,

            @DefaultValue("30s") @DurationUnit(ChronoUnit.SECONDS)
            Duration timeout) {

        public Schema {
            Assert.isTrue(timeout.toMillis() > 0, "bigtable.schema.timeout must be 1 ms or more");
        }

        /** What to do about tables and families. */
        public enum Action {
            /** Nothing, so no admin rights are needed. */
            NONE,
            /** Fail if any is missing or would lose data. */
            VALIDATE,
            /** Add those that are missing, and then validate. */
            CREATE
        }
    }

    /**
     * The backfill of rows in older formats.
     *
     * @param onStartup Whether to rewrite the rows of all patched entities when the application starts.
     * @param awaitCompletion Whether start-up waits for that backfill, and fails if a row does. Otherwise it runs in the background.
     * @param parallelism How many key ranges are scanned, and rows rewritten, at once.
     * @param rowsPerSecond Most old rows to take up in a second. By default there is no limit.
     * @param dryRun Whether to patch and report only, writing nothing.
     */
    public record Migration(
            @DefaultValue("false") boolean onStartup,
            @DefaultValue("false") boolean awaitCompletion,
            @DefaultValue("8") int parallelism,
            @Nullable Double rowsPerSecond,
            @DefaultValue("false") boolean dryRun) {

        public Migration {
            Assert.isTrue(parallelism > 0, "bigtable.migration.parallelism must be 1 or more");
            Assert.isTrue(
                    rowsPerSecond == null || rowsPerSecond > 0, "bigtable.migration.rows-per-second must be above 0");
        }
    }
}
