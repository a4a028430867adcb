package io.github.bigtableorm.autoconfigure.shop;

import io.github.bigtableorm.repository.AsyncBigtableRepository;

public interface AsyncProducts extends AsyncBigtableRepository<Product, String> {}
