package io.github.bigtableorm.processor.legacy;

import io.github.bigtableorm.mapping.Column;
import io.github.bigtableorm.mapping.declare.Entity;
import io.github.bigtableorm.mapping.declare.KeyComponent;
import io.github.bigtableorm.mapping.declare.Table;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** The entities behind the legacy rows, declared as they were for BetterCloud bigtable-orm. */
@SuppressWarnings({"unused", "UnusedNestedClass", "ClassCanBeStatic"})
class LegacyTables {

    @Table("table_name")
    static class Mixed {

        @Entity(
                keyDelimiter = "|",
                keyComponents = {@KeyComponent(constant = "my_entity"), @KeyComponent(name = "id")})
        private class MyEntity {
            @Column(family = "column_family", qualifier = "column_qualifier")
            private Boolean myBoolean;

            @Column(family = "another_column_family")
            private String hello;
        }

        @Entity(
                keyDelimiter = "|",
                keyComponents = {
                    @KeyComponent(name = "global", type = UUID.class),
                    @KeyComponent(name = "regional", type = UUID.class),
                    @KeyComponent(constant = "MY_CONSTANT"),
                    @KeyComponent(name = "local")
                })
        private class Regional {
            @Column(family = "column_family")
            private long timestamp;
        }
    }

    @Table("Monsters")
    static class Monsters {

        @Entity(keyComponents = {@KeyComponent(constant = "pokemon"), @KeyComponent(name = "id", type = Integer.class)})
        private class Pokemon {
            @Column(family = "combat", qualifier = "data")
            private List<Values.Attack> attacks;
        }

        @Entity(
                keyComponents = {
                    @KeyComponent(constant = "digimon"),
                    @KeyComponent(name = "reference", type = UUID.class)
                })
        private class Digimon {
            @Column(family = "combat", qualifier = "data")
            private Values.Digivolution digivolution;
        }
    }

    @Table("People")
    static class People {

        @Entity(keyComponents = {@KeyComponent(name = "ssn")})
        private class Person {
            @Column(family = "measurements", versioned = true)
            private int heightInches;
        }
    }

    @Table("Types")
    static class Types {

        @Entity(keyComponents = {@KeyComponent(constant = "scalar"), @KeyComponent(name = "id")})
        private class Scalars {
            @Column(family = "s")
            private String text;

            @Column(family = "s")
            private Boolean flag;

            @Column(family = "s")
            private int count;

            @Column(family = "s")
            private long big;

            @Column(family = "s")
            private double dbl;

            @Column(family = "s")
            private Float flt;

            @Column(family = "s")
            private BigDecimal dec;

            @Column(family = "s")
            private BigInteger huge;

            @Column(family = "s")
            private char letter;

            @Column(family = "s")
            private Short small;

            @Column(family = "s")
            private Byte tiny;

            @Column(family = "s")
            private Values.Element element;

            @Column(family = "s")
            private UUID uuid;

            @Column(family = "s")
            private Date date;
        }

        @Entity(keyComponents = {@KeyComponent(constant = "comp"), @KeyComponent(name = "id")})
        private class Composite {
            @Column(family = "c")
            private byte[] bytes;

            @Column(family = "c")
            private int[] ints;

            @Column(family = "c")
            private String[] strings;

            @Column(family = "c")
            private List<Values.Attack> list;

            @Column(family = "c")
            private Map<String, Integer> counts;

            @Column(family = "c")
            private Map<Integer, Values.Attack> byLevel;

            @Column(family = "c")
            private Map<String, Object> loose;

            @Column(family = "c")
            private Values.NoSetters noSetters;

            @Column(family = "c")
            private Values.Flags flags;

            @Column(family = "c")
            private Values.OddNames oddNames;

            @Column(family = "c")
            private Values.Nested nested;

            @Column(family = "c")
            private Values.Labelled labelled;
        }
    }
}
