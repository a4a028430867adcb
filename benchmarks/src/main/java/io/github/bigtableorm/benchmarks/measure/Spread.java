package io.github.bigtableorm.benchmarks.measure;

import com.google.common.math.Quantiles;
import com.google.common.primitives.Doubles;
import java.util.stream.DoubleStream;

/** The median of some rounds, with the lowest and the highest. */
public record Spread(double median, double min, double max, int rounds) {

    public static Spread of(DoubleStream figures) {
        double[] all = figures.toArray();
        return new Spread(Quantiles.median().compute(all), Doubles.min(all), Doubles.max(all), all.length);
    }
}
