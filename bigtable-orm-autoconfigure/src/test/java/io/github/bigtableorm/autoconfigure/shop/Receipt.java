package io.github.bigtableorm.autoconfigure.shop;

import io.github.bigtableorm.mapping.Table;
import org.springframework.data.annotation.Id;

/** An entity with no repository. */
@Table(value = "receipts", family = "r")
public record Receipt(@Id long number, String sku) {}
