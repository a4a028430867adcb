package io.github.bigtableorm.benchmarks.soak;

import com.google.common.collect.Lists;
import io.github.bigtableorm.benchmarks.baseline.AccountDao;
import io.github.bigtableorm.benchmarks.baseline.DeviceDao;
import io.github.bigtableorm.benchmarks.model.Account;
import io.github.bigtableorm.benchmarks.model.Device;
import io.github.bigtableorm.benchmarks.model.Ids;
import io.github.bigtableorm.benchmarks.model.Order;
import io.github.bigtableorm.benchmarks.scenario.Fixture;
import io.github.bigtableorm.benchmarks.scenario.Rig;
import io.github.bigtableorm.key.KeyRange;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.data.domain.Limit;
import org.springframework.data.domain.ScrollPosition;
import org.springframework.util.Assert;

/**
 * Calls of every kind on every face, each checked. Every row that is written is deleted again, so that the emulator,
 * which never collects old cells by itself, stays the same size. No key is used twice, to show up anything kept by key.
 */
final class MixedWork {

    private static final int ROWS = 5_000;

    private final Order.Repository orders;
    private final Order.Async async;
    private final Order.Reactive reactive;
    private final Account.Repository accounts;
    private final Device.Repository devices;
    private final AtomicInteger unusedNumbers = new AtomicInteger(ROWS);
    private final List<IntConsumer> steps = List.of(
            this::lookUp,
            this::lookUpMany,
            this::write,
            this::writeMany,
            this::scan,
            this::abandon,
            this::lock,
            this::keepHistory);

    MixedWork(Rig rig) {
        rig.load(Fixture.ORDERS, ROWS);
        rig.connection().create(AccountDao.TABLE);
        rig.connection().create(DeviceDao.TABLE);
        orders = rig.repository(Order.Repository.class);
        async = rig.repository(Order.Async.class);
        reactive = rig.repository(Order.Reactive.class);
        accounts = rig.repository(Account.Repository.class);
        devices = rig.repository(Device.Repository.class);
    }

    /** Does one piece of work, and throws if its outcome is wrong. */
    void step(Random random) {
        steps.get(random.nextInt(steps.size())).accept(random.nextInt(ROWS / 2));
    }

    private void lookUp(int number) {
        Order order = Order.sample(number);
        expect(Optional.of(order), orders.findById(order.id()));
        expect(Optional.of(order), async.findById(order.id()).join());
        expect(order, reactive.findById(order.id()).block());
    }

    private void lookUpMany(int number) {
        List<Order> expected = samples(number, 20);
        expect(expected, orders.findAllById(Lists.transform(expected, Order::id)));
    }

    private void write(int number) {
        Order order = Order.sample(unusedNumbers.getAndIncrement());
        switch (number % 3) {
            case 0 -> orders.save(order);
            case 1 -> async.save(order).join();
            default -> reactive.save(order).block();
        }
        expect(Optional.of(order), orders.findById(order.id()));
        reactive.deleteById(order.id()).block();
    }

    private void writeMany(int number) {
        int count = 1 + number % 20;
        List<Order> batch = samples(unusedNumbers.getAndAdd(count), count);
        expect(batch, async.saveAll(batch).join());
        orders.deleteAllById(Lists.transform(batch, Order::id));
    }

    private void scan(int number) {
        List<Order> expected = samples(number, 50);
        KeyRange range = range(number, expected.size());
        expect(expected, async.findAll(range).join());
        expect(expected, reactive.findAll(range).limitRate(8).collectList().block());
        expect(
                expected.subList(0, 10),
                orders.scroll(range, ScrollPosition.keyset(), Limit.of(10)).getContent());
    }

    /** Starts a long read and walks away from it. */
    private void abandon(int number) {
        KeyRange range = range(number, 600);
        switch (number % 4) {
            case 0 -> {
                try (Stream<Order> stream = orders.stream(range)) {
                    expect(samples(number, 3), stream.limit(3).toList());
                }
            }
            case 1 ->
                expect(
                        samples(number, 3),
                        reactive.findAll(range).take(3).collectList().block());
            case 2 -> async.findAll(range).cancel(true);
            default -> reactive.findById(Ids.of(number)).subscribe().dispose();
        }
    }

    private void lock(int amount) {
        Account account = accounts.insert(Account.sample(unusedNumbers.getAndIncrement()));
        expect(
                (long) amount,
                accounts.modify(account.id(), loaded -> loaded.deposit(amount))
                        .orElseThrow()
                        .balance());
        accounts.deleteById(account.id());
    }

    private void keepHistory(int amount) {
        Device device = devices.save(Device.sample(unusedNumbers.getAndIncrement()));
        expect((long) amount, devices.increment(device.id(), "reboots", amount));
        expect(List.of(device.firmware()), devices.findHistory(device.id(), "firmware"));
        devices.deleteById(device.id());
    }

    private static KeyRange range(int from, int count) {
        return KeyRange.all().from(Ids.of(from)).before(Ids.of(from + count));
    }

    private static List<Order> samples(int from, int count) {
        return IntStream.range(from, from + count).mapToObj(Order::sample).toList();
    }

    private static void expect(Object expected, @Nullable Object actual) {
        Assert.state(expected.equals(actual), () -> "Expected " + expected + " but got " + actual);
    }
}
