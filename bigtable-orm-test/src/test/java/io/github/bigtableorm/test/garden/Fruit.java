package io.github.bigtableorm.test.garden;

import io.github.bigtableorm.mapping.Table;
import org.springframework.data.annotation.Id;

@Table(value = "fruit", family = "f")
record Fruit(@Id String name, String colour, Boolean organic) {}
