package io.github.bigtableorm.benchmarks.measure;

/** One round of one side. */
record Sample(long nanos, long calls, long rows, double p50Nanos, double p99Nanos, Usage usage, long receivedBytes) {}
