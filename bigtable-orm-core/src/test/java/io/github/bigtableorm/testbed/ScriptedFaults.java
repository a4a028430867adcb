package io.github.bigtableorm.testbed;

import com.google.bigtable.v2.CheckAndMutateRowRequest;
import com.google.bigtable.v2.ReadModifyWriteRowRequest;
import com.google.protobuf.ByteString;
import com.google.protobuf.Message;
import io.grpc.Status;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;

/** The faults that a test has asked for by name. */
final class ScriptedFaults {

    private record Failure(Predicate<Message> matcher, Status status) {}

    private final List<Failure> before = new CopyOnWriteArrayList<>();
    private final List<Failure> after = new CopyOnWriteArrayList<>();
    private final List<Predicate<Message>> silences = new CopyOnWriteArrayList<>();
    private final List<Hold> holds = new CopyOnWriteArrayList<>();
    private final List<Integer> cuts = new CopyOnWriteArrayList<>();
    private final Map<ByteString, Status> rejectedRows = new ConcurrentHashMap<>();
    private final Map<ByteString, Status> refusedRows = new ConcurrentHashMap<>();
    private volatile boolean outage;
    private volatile boolean refuseConditions;

    void failNext(Predicate<Message> matcher, Status status) {
        before.add(new Failure(matcher, status));
    }

    void failNextAfterApplying(Predicate<Message> matcher, Status status) {
        after.add(new Failure(matcher, status));
    }

    void silence(Predicate<Message> matcher) {
        silences.add(matcher);
    }

    Hold hold(Predicate<Message> matcher) {
        Hold hold = new Hold(matcher);
        holds.add(hold);
        return hold;
    }

    void rejectRow(ByteString key, Status status) {
        rejectedRows.put(key, status);
    }

    void refuseRow(ByteString key, Status status) {
        refusedRows.put(key, status);
    }

    void refuseConditions(boolean on) {
        refuseConditions = on;
    }

    void cutNextStream(int afterRows) {
        cuts.add(afterRows);
    }

    void outage(boolean on) {
        outage = on;
    }

    void clear() {
        outage = false;
        refuseConditions = false;
        refusedRows.clear();
        before.clear();
        after.clear();
        silences.clear();
        cuts.clear();
        rejectedRows.clear();
        holds.forEach(Hold::release);
        holds.clear();
    }

    /** Returns once the call may go on to the emulator, and throws its status if it may not. */
    void admit(Call<?> call) {
        holds.forEach(hold -> hold.detain(call));
        if (outage) {
            throw Status.UNAVAILABLE.withDescription("scripted outage").asRuntimeException();
        }
        if (refuseConditions
                && (call.request() instanceof CheckAndMutateRowRequest
                        || call.request() instanceof ReadModifyWriteRowRequest)) {
            throw Status.FAILED_PRECONDITION
                    .withDescription("Single-row transactions are not allowed by this app profile")
                    .asRuntimeException();
        }
        failOnce(before, call.request());
        if (silences.stream().anyMatch(matcher -> matcher.test(call.request()))) {
            call.await(() -> false);
        }
    }

    void applied(Message request) {
        failOnce(after, request);
    }

    Optional<Status> rejection(ByteString key) {
        return Optional.ofNullable(rejectedRows.get(key)).or(() -> refusal(key));
    }

    Optional<Status> refusal(ByteString key) {
        return Optional.ofNullable(refusedRows.get(key));
    }

    boolean takeCut(int rowsSoFar) {
        return cuts.remove(Integer.valueOf(rowsSoFar));
    }

    private static void failOnce(List<Failure> failures, Message request) {
        for (Failure failure : List.copyOf(failures)) {
            // Of two calls that match at once, only the one that removes the failure suffers it.
            if (failure.matcher().test(request) && failures.remove(failure)) {
                throw failure.status().asRuntimeException();
            }
        }
    }
}
