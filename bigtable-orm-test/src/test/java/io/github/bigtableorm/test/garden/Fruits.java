package io.github.bigtableorm.test.garden;

import io.github.bigtableorm.repository.BigtableRepository;

interface Fruits extends BigtableRepository<Fruit, String> {}
