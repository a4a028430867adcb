package io.github.bigtableorm.sample;

import io.github.bigtableorm.repository.BigtableRepository;
import java.time.Instant;
import org.springframework.data.domain.Limit;
import org.springframework.data.domain.ScrollPosition;
import org.springframework.data.domain.Window;

interface Readings extends BigtableRepository<Reading, ReadingKey> {

    Window<Reading> findByKeyDeviceAndKeyAtBetween(
            String device, Instant from, Instant to, ScrollPosition position, Limit limit);

    void deleteByKeyDevice(String device);
}
