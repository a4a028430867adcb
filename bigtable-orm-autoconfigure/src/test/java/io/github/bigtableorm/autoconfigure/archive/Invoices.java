package io.github.bigtableorm.autoconfigure.archive;

import io.github.bigtableorm.repository.BigtableRepository;

public interface Invoices extends BigtableRepository<Invoice, Long> {}
