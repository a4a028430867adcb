package io.github.bigtableorm.testbed;

import com.google.bigtable.v2.MutateRowsRequest;
import com.google.bigtable.v2.MutateRowsResponse;
import com.google.protobuf.ByteString;
import io.grpc.Status;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Carries one MutateRows call to the emulator, which applies entries in the order it is given them. */
final class BatchRelay {

    private final MutateRowsRequest request;
    private final Exchange<MutateRowsResponse> exchange;
    private final com.google.rpc.Status[] outcomes;

    BatchRelay(MutateRowsRequest request, Exchange<MutateRowsResponse> exchange) {
        this.request = request;
        this.exchange = exchange;
        this.outcomes = new com.google.rpc.Status[request.getEntriesCount()];
    }

    /** Fails every entry, as the service does when it refuses one of them. The call itself succeeds. */
    void refuse(Function<ByteString, Status> statusOfRow) {
        for (int index = 0; index < outcomes.length; index++) {
            outcomes[index] =
                    toProto(statusOfRow.apply(request.getEntries(index).getRowKey()));
        }
        report();
    }

    void relay(Backend backend) {
        List<Integer> admitted = admit();
        if (!admitted.isEmpty()) {
            apply(admitted, backend);
        }
        exchange.applied();
        report();
    }

    private List<Integer> admit() {
        List<Integer> admitted = new ArrayList<>();
        for (int index : shuffledIndexes()) {
            Optional<Status> rejection =
                    exchange.script().rejection(request.getEntries(index).getRowKey());
            if (rejection.isPresent()) {
                outcomes[index] = toProto(rejection.get());
            } else if (exchange.chance().strikesAt(FaultKind.BEFORE_ENTRY, index)) {
                outcomes[index] = toProto(exchange.chance().status());
            } else {
                admitted.add(index);
            }
        }
        return admitted;
    }

    private void apply(List<Integer> indexes, Backend backend) {
        MutateRowsRequest.Builder forwarded = request.toBuilder().clearEntries();
        indexes.forEach(index -> forwarded.addEntries(request.getEntries(index)));
        for (MutateRowsResponse.Entry entry : backend.mutateRows(forwarded.build())) {
            int index = indexes.get((int) entry.getIndex());
            outcomes[index] = exchange.chance().strikesAt(FaultKind.AFTER_ENTRY, index)
                    ? toProto(exchange.chance().status())
                    : entry.getStatus();
        }
    }

    private void report() {
        MutateRowsResponse.Builder response = MutateRowsResponse.newBuilder();
        int left = outcomes.length;
        for (int index : shuffledIndexes()) {
            response.addEntries(
                    MutateRowsResponse.Entry.newBuilder().setIndex(index).setStatus(outcomes[index]));
            left--;
            if (left == 0 || exchange.scrambler().endsResponse(false)) {
                exchange.call().send(response.build());
                response.clear();
            }
        }
    }

    private List<Integer> shuffledIndexes() {
        return exchange.scrambler()
                .shuffled(IntStream.range(0, outcomes.length).boxed().toList());
    }

    private static com.google.rpc.Status toProto(Status status) {
        return com.google.rpc.Status.newBuilder()
                .setCode(status.getCode().value())
                .setMessage(Objects.requireNonNullElse(status.getDescription(), ""))
                .build();
    }
}
