package io.github.bigtableorm.testbed;

import com.google.bigtable.v2.CheckAndMutateRowRequest;
import com.google.bigtable.v2.MutateRowRequest;
import com.google.bigtable.v2.MutateRowsRequest;
import com.google.bigtable.v2.ReadModifyWriteRowRequest;
import com.google.bigtable.v2.ReadRowsRequest;
import com.google.protobuf.Message;
import io.grpc.Status;
import java.time.Duration;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** The fault, if any, that chance dealt to one call. It is counted only if the call gets far enough to suffer it. */
final class RandomFault {

    record Odds(double rate, Duration longestSilence) {
        static final Odds NONE = new Odds(0, Duration.ZERO);
    }

    private static final int FAULTS_PER_SILENCE = 50;
    private static final List<FaultKind> READ = List.of(FaultKind.STREAM_CUT);
    private static final List<FaultKind> WRITE = List.of(FaultKind.BEFORE_WRITE, FaultKind.AFTER_WRITE);
    private static final List<FaultKind> BATCH =
            List.of(FaultKind.BEFORE_WRITE, FaultKind.AFTER_WRITE, FaultKind.BEFORE_ENTRY, FaultKind.AFTER_ENTRY);

    private final Recorder recorder;
    private final Duration longestSilence;
    private final @Nullable FaultKind kind;
    // The row that is cut, or the batch entries that fail.
    private final BitSet positions = new BitSet();
    private boolean counted;

    RandomFault(Message request, Odds odds, Random random, Recorder recorder) {
        this.recorder = recorder;
        this.longestSilence = odds.longestSilence();
        this.kind = random.nextDouble() < odds.rate() ? pick(kindsFor(request), random) : null;
        if (kind != null && request instanceof ReadRowsRequest read) {
            // Most reads are short, and a cut placed beyond their end would never happen.
            positions.set(read.getRowsLimit() == 1 ? 0 : random.nextInt(1 << random.nextInt(7)));
        } else if (kind != null && request instanceof MutateRowsRequest batch && batch.getEntriesCount() > 0) {
            int entries = batch.getEntriesCount();
            random.ints(1 + entries / 4, 0, entries).forEach(positions::set);
        }
    }

    void admit(Call<?> call) {
        if (strikes(FaultKind.SILENCE)) {
            call.pause(longestSilence);
            throw status().asRuntimeException();
        }
        if (strikes(FaultKind.BEFORE_WRITE)) {
            throw status().asRuntimeException();
        }
    }

    void applied() {
        if (strikes(FaultKind.AFTER_WRITE)) {
            throw status().asRuntimeException();
        }
    }

    boolean strikesAt(FaultKind candidate, int position) {
        return positions.get(position) && strikes(candidate);
    }

    Status status() {
        return Status.UNAVAILABLE.withDescription("injected fault " + kind);
    }

    private boolean strikes(FaultKind candidate) {
        if (kind != candidate) {
            return false;
        }
        if (!counted) {
            counted = true;
            recorder.injected(candidate);
        }
        return true;
    }

    private static List<FaultKind> kindsFor(Message request) {
        if (request instanceof ReadRowsRequest) {
            return READ;
        }
        if (request instanceof MutateRowsRequest) {
            return BATCH;
        }
        boolean write = request instanceof MutateRowRequest
                || request instanceof CheckAndMutateRowRequest
                || request instanceof ReadModifyWriteRowRequest;
        return write ? WRITE : List.of();
    }

    private static @Nullable FaultKind pick(List<FaultKind> kinds, Random random) {
        if (kinds.isEmpty()) {
            return null;
        }
        return random.nextInt(FAULTS_PER_SILENCE) == 0 ? FaultKind.SILENCE : kinds.get(random.nextInt(kinds.size()));
    }
}
