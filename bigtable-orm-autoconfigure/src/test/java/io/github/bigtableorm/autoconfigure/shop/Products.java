package io.github.bigtableorm.autoconfigure.shop;

import io.github.bigtableorm.repository.AllowScan;
import io.github.bigtableorm.repository.BigtableRepository;
import java.util.List;

public interface Products extends BigtableRepository<Product, String> {

    List<Product> findBySkuStartingWith(String prefix);

    @AllowScan
    List<Product> findByName(String name);
}
