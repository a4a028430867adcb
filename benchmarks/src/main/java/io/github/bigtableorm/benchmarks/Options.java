package io.github.bigtableorm.benchmarks;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import com.google.common.primitives.Ints;
import io.github.bigtableorm.benchmarks.backend.Backend;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/**
 * The command line.
 *
 * @param budget for the whole run
 * @param seconds for each scenario on each backend; by default a share of the whole run's
 * @param soak how long to soak for, instead of comparing
 */
record Options(
        Pattern only,
        Set<Backend> backends,
        boolean quick,
        boolean observe,
        boolean jfr,
        boolean list,
        Duration budget,
        @Nullable Duration seconds,
        @Nullable Duration soak,
        Path out) {

    static final String USAGE = """
            Usage: benchmarks/run [--no-build] [option...]
              --only=REGEX     scenarios whose names contain a match
              --backends=LIST  any of replay,emulator,tablets,tablets-near,tablets-slow
              --list           name the chosen scenarios and stop
              --quick          small data and one backend each: shows that it works, not how fast
              --minutes=N      time for the whole run (12)
              --seconds=N      time for each scenario on each backend, instead
              --observe        turn on observations and meters
              --jfr            also write a flight recording of the repository's side alone
              --soak[=SECONDS] run mixed work for 600 seconds, watching heap and threads
              --out=DIRECTORY  for the table, chart and recordings (benchmarks/target/results)""";

    /** Throws IllegalArgumentException for anything that it does not know. */
    static Options parse(String... arguments) {
        Map<String, String> given = new HashMap<>();
        for (String argument : arguments) {
            List<String> parts = Splitter.on('=').limit(2).splitToList(argument);
            given.put(parts.get(0), Iterables.get(parts, 1, ""));
        }
        String backends = value(given, "--backends");
        String seconds = value(given, "--seconds");
        String soak = given.remove("--soak");
        Options options = new Options(
                Pattern.compile(Objects.requireNonNullElse(value(given, "--only"), "")),
                backends == null
                        ? Set.of(Backend.values())
                        : Splitter.on(',')
                                .splitToStream(backends.toUpperCase(Locale.ROOT).replace('-', '_'))
                                .map(Backend::valueOf)
                                .collect(Collectors.toSet()),
                given.remove("--quick", ""),
                given.remove("--observe", ""),
                given.remove("--jfr", ""),
                given.remove("--list", ""),
                Duration.ofMinutes(positive(Objects.requireNonNullElse(value(given, "--minutes"), "12"))),
                seconds == null ? null : Duration.ofSeconds(positive(seconds)),
                soak == null ? null : Duration.ofSeconds(positive(soak.isEmpty() ? "600" : soak)),
                Path.of(Objects.requireNonNullElse(value(given, "--out"), "benchmarks/target/results")));
        Assert.isTrue(given.isEmpty(), () -> "Not understood: " + String.join(" ", given.keySet()));
        return options;
    }

    private static @Nullable String value(Map<String, String> given, String option) {
        String value = given.remove(option);
        Assert.isTrue(!"".equals(value), () -> option + " needs a value, as in " + option + "=...");
        return value;
    }

    private static int positive(String text) {
        Integer number = Ints.tryParse(text);
        Assert.isTrue(number != null && number > 0, () -> "Not a positive whole number: " + text);
        return number;
    }
}
