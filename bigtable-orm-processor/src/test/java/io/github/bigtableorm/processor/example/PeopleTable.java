package io.github.bigtableorm.processor.example;

import io.github.bigtableorm.mapping.Column;
import io.github.bigtableorm.mapping.declare.Entity;
import io.github.bigtableorm.mapping.declare.KeyComponent;
import io.github.bigtableorm.mapping.declare.Table;
import java.util.List;
import java.util.UUID;

@SuppressWarnings({"unused", "UnusedNestedClass", "ClassCanBeStatic"})
@Table("People")
class PeopleTable {

    @Entity(
            keyDelimiter = "|",
            keyComponents = {@KeyComponent(constant = "person"), @KeyComponent(name = "id", type = UUID.class)})
    private class Person {
        @Column(family = "m", versioned = true)
        private int heightInches;

        @Column(family = "m", qualifier = "n")
        private List<String> names;
    }
}
