package io.github.bigtableorm.autoconfigure.broken;

import io.github.bigtableorm.mapping.Table;

@Table(value = "broken", family = "b")
record NoId(String name) {}
