package io.github.bigtableorm.autoconfigure.archive;

import io.github.bigtableorm.mapping.Table;
import org.springframework.data.annotation.Id;

@Table(value = "invoices", family = "i")
public record Invoice(@Id long number, String customer) {}
