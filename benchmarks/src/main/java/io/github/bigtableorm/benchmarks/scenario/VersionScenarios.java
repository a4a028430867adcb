package io.github.bigtableorm.benchmarks.scenario;

import static io.github.bigtableorm.benchmarks.backend.Backend.EMULATOR;
import static io.github.bigtableorm.benchmarks.measure.Metric.P50;

import com.google.common.collect.Lists;
import io.github.bigtableorm.benchmarks.baseline.AccountDao;
import io.github.bigtableorm.benchmarks.baseline.Dao;
import io.github.bigtableorm.benchmarks.baseline.DeviceDao;
import io.github.bigtableorm.benchmarks.measure.Action;
import io.github.bigtableorm.benchmarks.measure.Comparison;
import io.github.bigtableorm.benchmarks.measure.Load;
import io.github.bigtableorm.benchmarks.measure.Metric;
import io.github.bigtableorm.benchmarks.measure.Result;
import io.github.bigtableorm.benchmarks.measure.Schedule;
import io.github.bigtableorm.benchmarks.measure.Side;
import io.github.bigtableorm.benchmarks.model.Account;
import io.github.bigtableorm.benchmarks.model.Device;
import io.github.bigtableorm.benchmarks.model.Ids;
import io.github.bigtableorm.mapping.Versioned;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Column history and atomic writes, from one caller. Only the emulator can serve these. */
final class VersionScenarios {

    private static final int ROWS = 500;
    private static final int VERSIONS = 100;
    private static final int CHECKED_CALLS = 50;
    private static final Metric.Goal GOAL = P50.noWorseThan(1.05);

    private VersionScenarios() {}

    static List<Scenario> all() {
        return List.of(
                new Scenario("versions/save", Map.of(EMULATOR, 14), VersionScenarios::save),
                new Scenario("versions/history", Map.of(EMULATOR, 7), VersionScenarios::history),
                new Scenario("versions/locked-save", Map.of(EMULATOR, 7), VersionScenarios::lockedSave),
                new Scenario("versions/increment", Map.of(EMULATOR, 7), VersionScenarios::increment));
    }

    private static List<Result> save(Rig rig, Schedule schedule) throws IOException {
        Device.Repository devices = rig.repository(Device.Repository.class);
        DeviceDao dao = new DeviceDao(rig.client());
        List<Device> samples = IntStream.range(0, ROWS).mapToObj(Device::sample).toList();
        return new Comparison(
                        Action.row(i -> devices.save(samples.get(i % ROWS))),
                        Action.row(i -> dao.save(samples.get(i % ROWS), Dao.now())))
                .under(Load.callers(1), CHECKED_CALLS)
                .writingTo(rig.table(DeviceDao.TABLE))
                .run(schedule, GOAL);
    }

    private static List<Result> history(Rig rig, Schedule schedule) throws IOException {
        Device.Repository devices = rig.repository(Device.Repository.class);
        DeviceDao dao = new DeviceDao(rig.client());
        rig.connection().create(DeviceDao.TABLE);
        for (int version = 1; version <= VERSIONS; version++) {
            dao.save(new Device("one", "Owner", Versioned.of("1." + version), 0), version * 1_000_000L);
        }
        return new Comparison(
                        Action.rows(i -> withTimes(devices.findHistory("one", "firmware"))),
                        Action.rows(i -> withTimes(dao.firmwareHistory("one"))))
                .run(schedule, GOAL);
    }

    /** Versions are equal by value alone, and the check should see their times too. */
    private static List<?> withTimes(List<Versioned<String>> versions) {
        return Lists.transform(versions, version -> Arrays.<Object>asList(version, version.timestamp()));
    }

    private static List<Result> lockedSave(Rig rig, Schedule schedule) throws IOException {
        Account.Repository accounts = rig.repository(Account.Repository.class);
        return new Comparison(deposits("repository", accounts::save), deposits("", new AccountDao(rig.client())::save))
                .under(Load.callers(1), 2 * CHECKED_CALLS)
                .writingTo(rig.table(AccountDao.TABLE))
                .run(schedule, GOAL);
    }

    /** Each account is created by its first save, and then saved again from what the last save returned. */
    private static Side deposits(String name, UnaryOperator<Account> save) {
        return new Side(name, () -> {
            Account[] accounts =
                    IntStream.range(0, CHECKED_CALLS).mapToObj(Account::sample).toArray(Account[]::new);
            return Action.row(i -> {
                int account = i % accounts.length;
                accounts[account] = save.apply(accounts[account].deposit(i));
                return accounts[account];
            });
        });
    }

    private static List<Result> increment(Rig rig, Schedule schedule) throws IOException {
        Device.Repository devices = rig.repository(Device.Repository.class);
        DeviceDao dao = new DeviceDao(rig.client());
        return new Comparison(
                        Action.row(i -> devices.increment(Ids.of(i % ROWS), "reboots", 1)),
                        Action.row(i -> dao.countReboot(Ids.of(i % ROWS))))
                .under(Load.callers(1), CHECKED_CALLS)
                .writingTo(rig.table(DeviceDao.TABLE))
                .run(schedule, GOAL);
    }
}
