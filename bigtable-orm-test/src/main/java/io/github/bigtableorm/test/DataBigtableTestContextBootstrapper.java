package io.github.bigtableorm.test;

import org.springframework.boot.test.autoconfigure.TestSliceTestContextBootstrapper;

/** Applies the properties of {@link DataBigtableTest}. */
final class DataBigtableTestContextBootstrapper extends TestSliceTestContextBootstrapper<DataBigtableTest> {}
