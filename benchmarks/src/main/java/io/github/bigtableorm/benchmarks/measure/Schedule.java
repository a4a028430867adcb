package io.github.bigtableorm.benchmarks.measure;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The time that one scenario has on one backend, its setting up included. The fewest rounds run even if that is past.
 *
 * @param deadline by {@link System#nanoTime()}
 * @param recording where to write a flight recording of our side, if anywhere
 */
public record Schedule(
        long deadline, int minRounds, @Nullable Path recording) {

    public long remainingNanos() {
        return deadline - System.nanoTime();
    }

    /** For the first of two comparisons. */
    public Schedule firstHalf() {
        return new Schedule(deadline - remainingNanos() / 2, minRounds, recording);
    }

    /** The flags that have a child JVM write the recording. */
    public List<String> recordingFlags() {
        return recording == null
                ? List.of()
                : List.of("-XX:StartFlightRecording=settings=profile,filename=" + recording, "-Xlog:jfr+startup=off");
    }
}
