package io.github.bigtableorm.benchmarks.scenario;

import io.github.bigtableorm.benchmarks.backend.Backend;
import io.github.bigtableorm.benchmarks.backend.Connection;
import io.github.bigtableorm.benchmarks.model.Order;
import io.github.bigtableorm.query.RowQuery;
import io.github.bigtableorm.transfer.JsonLines;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntToLongFunction;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.springframework.util.Assert;

/** The child JVM of the small-heap scenario. After each job it prints the job's name, rows and seconds. */
final class SmallHeapMain {

    static final List<String> JOBS = List.of("stream", "export", "import");

    private SmallHeapMain() {}

    /** Takes the replay server's port, the rows in its table, whether to observe, and a directory for files. */
    public static void main(String[] args) {
        Logger.getLogger("").setLevel(Level.WARNING);
        int port = Integer.parseInt(args[0]);
        int rows = Integer.parseInt(args[1]);
        IntFunction<Path> file = count -> Path.of(args[3], count + ".jsonl");
        try (Connection connection = new Connection(Backend.REPLAY, port, port);
                Rig rig = new Rig(connection, false, Boolean.parseBoolean(args[2]))) {
            Order.Repository orders = rig.repository(Order.Repository.class);
            JsonLines source = new JsonLines(rig.template());
            JsonLines sink = new JsonLines(rig.template(rig.client(), "sink_"));
            time("stream", rows, count -> {
                try (Stream<Order> stream = orders.stream(RangeScenarios.first(count))) {
                    return stream.filter(order -> order.quantity() > 0).count();
                }
            });
            time(
                    "export",
                    rows,
                    count -> source.export(
                                    RowQuery.of(Order.class).within(RangeScenarios.first(count)), file.apply(count))
                            .records());
            time(
                    "import",
                    rows,
                    count -> sink.importFrom(file.apply(count), Order.class).records());
        }
        System.exit(0);
    }

    private static void time(String job, int rows, IntToLongFunction work) {
        int tenth = rows / 10;
        // A cold start would make the small job slow, and so the growth look better than it is.
        seconds(job, tenth, work);
        seconds(job, tenth, work);
        for (int count : List.of(tenth, rows, tenth, tenth)) {
            System.out.println(job + " " + count + " " + seconds(job, count, work));
        }
    }

    private static double seconds(String job, int rows, IntToLongFunction work) {
        long start = System.nanoTime();
        long done = work.applyAsLong(rows);
        Assert.state(done == rows, () -> "The %s of %d rows handled %d".formatted(job, rows, done));
        return (System.nanoTime() - start) / 1e9;
    }
}
