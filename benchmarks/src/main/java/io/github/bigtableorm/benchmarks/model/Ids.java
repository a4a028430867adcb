package io.github.bigtableorm.benchmarks.model;

import com.google.common.base.Strings;
import java.util.Random;
import java.util.stream.IntStream;

/** The ids of sample entities, which sort as their numbers do. */
public final class Ids {

    /** Numbers run from 0 to just below this. */
    public static final int SPACE = 1_000_000;

    private Ids() {}

    /** Distinct numbers from all over the space, in no order, and the same in every run. */
    public static IntStream scattered(int count) {
        return new Random(1).ints(0, SPACE).distinct().limit(count);
    }

    public static String of(int number) {
        return Strings.padStart(Integer.toString(number), 8, '0');
    }
}
