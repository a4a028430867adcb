package io.github.bigtableorm.benchmarks.backend;

import com.google.protobuf.ByteString;
import com.google.protobuf.CodedInputStream;
import com.google.protobuf.UnsafeByteOperations;
import com.google.protobuf.WireFormat;
import io.grpc.Drainable;
import io.grpc.KnownLength;
import io.grpc.MethodDescriptor;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.springframework.util.Assert;

/** Hands gRPC messages over as bytes, and picks fields out of them without parsing the rest. */
final class Wire implements MethodDescriptor.Marshaller<ByteString> {

    static final Wire BYTES = new Wire();

    private Wire() {}

    /** Each occurrence of a field that is text, bytes or a message. */
    static List<ByteString> fields(ByteString message, int number) {
        return fields(message, number, Integer.MAX_VALUE);
    }

    /** The first occurrence of a field that must be there. */
    static ByteString field(ByteString message, int number) {
        List<ByteString> found = fields(message, number, 1);
        Assert.isTrue(!found.isEmpty(), () -> "The request lacks field " + number);
        return found.get(0);
    }

    private static List<ByteString> fields(ByteString message, int number, int limit) {
        List<ByteString> found = new ArrayList<>();
        CodedInputStream input = message.newCodedInput();
        input.enableAliasing(true);
        try {
            for (int tag = input.readTag(); tag != 0 && found.size() < limit; tag = input.readTag()) {
                if (WireFormat.getTagFieldNumber(tag) == number) {
                    found.add(input.readBytes());
                } else {
                    input.skipField(tag);
                }
            }
        } catch (IOException e) {
            throw new IllegalArgumentException(e);
        }
        return found;
    }

    @Override
    public InputStream stream(ByteString message) {
        return new Outgoing(message.toByteArray());
    }

    @Override
    public ByteString parse(InputStream stream) {
        try {
            byte[] bytes = new byte[stream.available()];
            stream.readNBytes(bytes, 0, bytes.length);
            return UnsafeByteOperations.unsafeWrap(bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** These two interfaces spare gRPC a round of buffering. */
    private static final class Outgoing extends ByteArrayInputStream implements KnownLength, Drainable {

        Outgoing(byte[] bytes) {
            super(bytes);
        }

        @Override
        public int drainTo(OutputStream target) throws IOException {
            return (int) transferTo(target);
        }
    }
}
