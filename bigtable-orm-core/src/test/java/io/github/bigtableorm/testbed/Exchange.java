package io.github.bigtableorm.testbed;

import com.google.protobuf.ByteString;
import io.grpc.Status;
import java.util.Optional;

/** One call together with everything that may disturb it. */
record Exchange<R>(Call<R> call, Scrambler scrambler, ScriptedFaults script, RandomFault chance) {

    void admit() {
        script.admit(call);
        chance.admit(call);
    }

    void failIfRejected(ByteString key) {
        Optional<Status> rejection = script.rejection(key);
        if (rejection.isPresent()) {
            throw rejection.get().asRuntimeException();
        }
    }

    /** Marks the point where the emulator has done the work and the client does not yet know that it succeeded. */
    void applied() {
        script.applied(call.request());
        chance.applied();
    }

    void reply(R response) {
        applied();
        call.send(response);
    }
}
