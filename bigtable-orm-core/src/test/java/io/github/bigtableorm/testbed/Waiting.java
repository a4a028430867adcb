package io.github.bigtableorm.testbed;

import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.concurrent.Callable;

/** Waits for what another thread brings about: soon on a quiet machine, and patiently on a busy one. */
public final class Waiting {

    private Waiting() {}

    public static void eventually(Callable<Boolean> condition) {
        await().pollInSameThread()
                .pollInterval(Duration.ofMillis(2))
                .atMost(Duration.ofSeconds(30))
                .until(condition);
    }
}
