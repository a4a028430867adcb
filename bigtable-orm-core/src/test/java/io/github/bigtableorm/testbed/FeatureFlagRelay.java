package io.github.bigtableorm.testbed;

import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientCall;
import io.grpc.ClientInterceptor;
import io.grpc.Context;
import io.grpc.Contexts;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.ServerInterceptor;
import io.grpc.stub.MetadataUtils;
import java.util.Set;

/** Passes on the header in which a client lists what it supports. Without it the emulator refuses reversed scans. */
final class FeatureFlagRelay implements ServerInterceptor, ClientInterceptor {

    private static final Metadata.Key<String> HEADER =
            Metadata.Key.of("bigtable-features", Metadata.ASCII_STRING_MARSHALLER);
    private static final Context.Key<Metadata> FLAGS = Context.key(HEADER.name());

    @Override
    public <Q, R> ServerCall.Listener<Q> interceptCall(
            ServerCall<Q, R> call, Metadata headers, ServerCallHandler<Q, R> next) {
        Metadata flags = new Metadata();
        flags.merge(headers, Set.of(HEADER));
        return Contexts.interceptCall(Context.current().withValue(FLAGS, flags), call, headers, next);
    }

    @Override
    public <Q, R> ClientCall<Q, R> interceptCall(MethodDescriptor<Q, R> method, CallOptions options, Channel next) {
        return MetadataUtils.newAttachHeadersInterceptor(FLAGS.get()).interceptCall(method, options, next);
    }
}
