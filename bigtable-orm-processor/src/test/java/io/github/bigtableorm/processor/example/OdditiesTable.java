package io.github.bigtableorm.processor.example;

import io.github.bigtableorm.codec.Encoding;
import io.github.bigtableorm.mapping.Column;
import io.github.bigtableorm.mapping.Family;
import io.github.bigtableorm.mapping.declare.Entity;
import io.github.bigtableorm.mapping.declare.KeyComponent;
import io.github.bigtableorm.mapping.declare.Table;

@SuppressWarnings({"unused", "UnusedNestedClass", "ClassCanBeStatic"})
@Table("Oddities")
class OdditiesTable {

    /** Has a toString, but no equals and no way back from its text. */
    static class Sku {
        private final int number;

        Sku(int number) {
            this.number = number;
        }

        @Override
        public String toString() {
            return "SKU-" + number;
        }
    }

    @Entity(
            keyDelimiter = "}{",
            keyComponents = {
                @KeyComponent(constant = "{stock}"),
                @KeyComponent(name = "sku", type = Sku.class),
                @KeyComponent(name = "shelf", type = int.class)
            })
    private class Stock {
        @Column(family = "s")
        private byte[] label;

        @Column(family = "s")
        private String[][] grid;

        @Column(family = "s", versioned = true)
        private int[] counts;
    }

    @Family(name = "c", maxVersions = 3)
    @Entity(keyComponents = {@KeyComponent(constant = "settings"), @KeyComponent(constant = "global")})
    private class Settings {
        @Column(family = "c")
        private String key;

        @Column(family = "c", encoding = Encoding.TEXT)
        private String value;

        private String notAColumn;
    }

    @Entity(
            keyComponents = {
                @KeyComponent(constant = "staff"),
                @KeyComponent(name = "team"),
                @KeyComponent(name = "name")
            })
    private class Employee {
        @Column(family = "e")
        private EmployeeKey manager;
    }
}
