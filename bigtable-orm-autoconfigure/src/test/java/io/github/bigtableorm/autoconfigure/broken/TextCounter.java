package io.github.bigtableorm.autoconfigure.broken;

import io.github.bigtableorm.mapping.Counter;
import io.github.bigtableorm.mapping.Table;
import org.springframework.data.annotation.Id;

@Table(value = "broken", family = "b")
public record TextCounter(@Id String id, @Counter String count) {}
