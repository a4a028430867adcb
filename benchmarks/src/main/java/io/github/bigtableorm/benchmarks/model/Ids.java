package io.github.bigtableorm.benchmarks.model;

import com.google.common.base.Strings;

/** The ids of sample entities, which sort as their numbers do. */
public final class Ids {

    private Ids() {}

    public static String of(int number) {
        return Strings.padStart(Integer.toString(number), 8, '0');
    }
}
