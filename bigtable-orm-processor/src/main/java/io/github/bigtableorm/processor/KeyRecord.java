package io.github.bigtableorm.processor;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.ParameterSpec;
import java.util.List;

/**
 * A key record that gets a builder.
 *
 * @param parts in the order of the row key
 * @param components in the order of the record's constructor
 */
record KeyRecord(
        ClassName type,
        ClassName builder,
        boolean isPublic,
        List<ParameterSpec> parts,
        List<ParameterSpec> components) {}
