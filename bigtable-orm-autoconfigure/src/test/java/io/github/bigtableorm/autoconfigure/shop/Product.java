package io.github.bigtableorm.autoconfigure.shop;

import io.github.bigtableorm.mapping.Table;
import org.springframework.data.annotation.Id;

@Table(value = "products", family = "p")
public record Product(@Id String sku, String name) {}
