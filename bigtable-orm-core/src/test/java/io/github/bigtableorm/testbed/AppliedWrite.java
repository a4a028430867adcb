package io.github.bigtableorm.testbed;

import com.google.bigtable.v2.Mutation;
import com.google.protobuf.ByteString;
import java.util.List;

/** Mutations that the emulator applied to a row, whatever the client was told. */
public record AppliedWrite(ByteString key, List<Mutation> mutations) {}
