package io.github.bigtableorm.sample;

import io.github.bigtableorm.repository.BigtableRepository;

interface Devices extends BigtableRepository<Device, String> {}
