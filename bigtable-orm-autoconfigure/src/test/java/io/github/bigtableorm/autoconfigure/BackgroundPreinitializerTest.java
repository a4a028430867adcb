package io.github.bigtableorm.autoconfigure;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.springframework.boot.autoconfigure.preinitialize.BackgroundPreinitializer;
import org.springframework.core.io.support.SpringFactoriesLoader;

class BackgroundPreinitializerTest {

    /** Spring Boot swallows what a preinitializer throws, so a broken one would only show as a slower start. */
    @Test
    void isRegisteredAndRunsToItsEnd() {
        assertThat(SpringFactoriesLoader.forDefaultResourceLocation().load(BackgroundPreinitializer.class))
                .filteredOn(BigtableBackgroundPreinitializer.class::isInstance)
                .singleElement()
                .satisfies(BackgroundPreinitializer::preinitialize);
    }
}
