package io.github.bigtableorm.sample;

import static io.github.bigtableorm.test.MappingAssertions.assertThatMapping;

import java.util.Map;
import org.junit.jupiter.api.Test;

class RenameContactToOwnerTest {

    @Test
    void theContactBecomesTheOwner() {
        assertThatMapping()
                .patches(new RenameContactToOwner(), Map.of("d:contact", "\"ops\""), Map.of("d:owner", "\"ops\""));
    }

    @Test
    void aDeviceWithNoContactIsUnassigned() {
        assertThatMapping()
                .patches(
                        new RenameContactToOwner(),
                        Map.of("d:version", "1"),
                        Map.of("d:version", "1", "d:owner", "\"unassigned\""));
    }
}
