package io.github.bigtableorm.model;

import com.google.cloud.bigtable.data.v2.models.RowMutation;
import io.github.bigtableorm.migration.Backfill;
import io.github.bigtableorm.migration.BackfillReport;
import io.github.bigtableorm.template.BigtableTemplate;
import io.github.bigtableorm.testbed.Emulator;
import io.github.bigtableorm.testbed.StrictProxy;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/** A short burst of calls on fresh rows. Short histories are quick to check, and to read when they fail. */
final class Round {

    private static final int CALLS = 48;
    private static final Duration LONGEST_SILENCE = Duration.ofMillis(30);
    private static final List<List<Integer>> HOST_SKEWS =
            List.of(List.of(-2500, 0, 2500), List.of(2500, -2500, 0), List.of(0, 0, 0), List.of(0, 2, -2));
    private static final List<Integer> SERVER_SKEWS = List.of(0, 0, -2000, 2000);

    private final Scenario scenario;
    private final Load load;
    private final Site site;
    private final StrictProxy proxy;
    private final Random random;
    private final List<String> ids;
    private final List<Integer> hostSkews;
    private final int serverSkew;
    private final Ledger ledger = new Ledger();
    private final Totals totals;
    private final Journal journal;
    private final List<BigtableTemplate> hosts = new ArrayList<>();
    private final List<String> faults = new ArrayList<>();

    Round(int number, Scenario scenario, Load load, Site site, StrictProxy proxy, Random random, Totals totals) {
        this.scenario = scenario;
        this.load = load;
        this.site = site;
        this.proxy = proxy;
        this.random = random;
        this.totals = totals;
        this.journal = new Journal(ledger, totals);
        // A row is migrated only once, so patches get more rows with shorter histories.
        this.ids = IntStream.range(0, scenario.patched() ? 5 : 2)
                .mapToObj(row -> "r" + number + "-" + row)
                .toList();
        this.hostSkews = HOST_SKEWS.get(random.nextInt(HOST_SKEWS.size()));
        this.serverSkew = SERVER_SKEWS.get(random.nextInt(SERVER_SKEWS.size()));
    }

    List<String> ids() {
        return ids;
    }

    Ledger ledger() {
        return ledger;
    }

    Journal journal() {
        return journal;
    }

    boolean faulty() {
        return load.faultRate() > 0;
    }

    /** Gives all that was wrong. */
    List<String> play() throws InterruptedException, ExecutionException {
        try {
            prepare();
            proxy.injectFaults(load.faultRate(), LONGEST_SILENCE);
            race();
            proxy.clearFaults();
            readAll();
            if (scenario.patched()) {
                finishMigration();
            }
        } finally {
            hosts.forEach(host -> host.getEngine().close());
        }
        totals.countRound(
                proxy.faultCounts().values().stream().mapToLong(Long::longValue).sum());
        faults.addAll(proxy.violations());
        faults.addAll(journal.faults());
        return faults;
    }

    private void prepare() {
        proxy.reset();
        proxy.onApplied(ledger::record);
        proxy.splitAt(random.nextInt(3) == 0 ? new String[] {ids.get(1)} : new String[0]);
        proxy.serverClock(Duration.ofMillis(serverSkew));
        for (int host = 0; host < load.hosts(); host++) {
            Clock clock = Clock.offset(Clock.systemUTC(), Duration.ofMillis(hostSkews.get(host)));
            hosts.add(new BigtableTemplate(site.start(host, proxy.client(), clock, random.nextInt(4) > 0)));
        }
        for (Shape shape : scenario.shapes()) {
            for (String id : ids) {
                boolean old =
                        scenario.patched() && shape.equals(scenario.shapes().get(0));
                journal.open(shape, id, old ? OldRows.plant(site.table(), id, shape, random) : RowState.ABSENT);
            }
        }
    }

    private void race() throws InterruptedException, ExecutionException {
        List<Callable<?>> tasks = new ArrayList<>();
        for (int host = 0; host < load.hosts(); host++) {
            for (int thread = 0; thread < load.threads(); thread++) {
                tasks.add(Executors.callable(callers("h" + host + "t" + thread, hosts.get(host))));
            }
        }
        if (scenario.patched() && tasks.size() > 1) {
            BigtableTemplate host = hosts.get(random.nextInt(hosts.size()));
            tasks.add(() -> backfill(host));
        }
        ExecutorService threads = Executors.newFixedThreadPool(tasks.size());
        try {
            List<Future<?>> running = new ArrayList<>();
            tasks.forEach(task -> running.add(threads.submit(task)));
            threads.shutdown();
            if (!threads.awaitTermination(2, TimeUnit.MINUTES)) {
                throw new AssertionError("A call never returned");
            }
            for (Future<?> task : running) {
                task.get();
            }
        } finally {
            threads.shutdownNow();
        }
    }

    private Runnable callers(String name, BigtableTemplate host) {
        Random own = new Random(random.nextLong());
        List<Caller> callers = scenario.shapes().stream()
                .map(shape -> new Caller(name, host, shape, this, own))
                .toList();
        return () -> {
            for (int call = 0; call < CALLS / (load.hosts() * load.threads()); call++) {
                callers.get(own.nextInt(callers.size())).callOnce();
            }
        };
    }

    private void readAll() {
        for (Shape shape : scenario.shapes()) {
            for (String id : ids) {
                long start = journal.tick();
                journal.read(
                        shape,
                        id,
                        start,
                        "at last",
                        hosts.get(0).findById(id, shape.type()).orElse(null));
            }
        }
    }

    private void finishMigration() {
        BackfillReport report = backfill(hosts.get(0));
        if (!report.isComplete()) {
            faults.add("With no faults and no other writer, the backfill gave: " + report);
        }
        readAll();
        for (String id : ids) {
            List<String> columns = OldRows.leftBehind(site.table(), id);
            if (!columns.isEmpty()) {
                faults.add("Row " + id + " is current and still has " + columns + ".\n"
                        + journal.history(scenario.shapes().get(0), id));
            }
            // The next round's backfill should meet that round's rows at once.
            Emulator.client().mutateRow(RowMutation.create(site.table(), id).deleteRow());
        }
    }

    private BackfillReport backfill(BigtableTemplate host) {
        return new Backfill(host).run(scenario.shapes().get(0).type());
    }

    @Override
    public String toString() {
        return "hosts' clocks at " + hostSkews.subList(0, load.hosts()) + " ms, the server's at " + serverSkew + " ms";
    }
}
