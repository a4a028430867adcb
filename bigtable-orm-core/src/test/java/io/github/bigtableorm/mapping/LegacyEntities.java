package io.github.bigtableorm.mapping;

import io.github.bigtableorm.key.KeyFormat;
import io.github.bigtableorm.key.KeyPart;
import io.github.bigtableorm.key.RowKey;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Date;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import org.springframework.data.annotation.Id;

/** The entities behind the rows in {@code legacy/}, mapped with annotations alone. */
@SuppressWarnings({"ArrayRecordComponent", "unused"})
final class LegacyEntities {

    static final List<Class<?>> ALL = List.of(
            MyEntity.class, Regional.class, Pokemon.class, Digimon.class, Person.class, Scalars.class, Composite.class);

    private LegacyEntities() {}

    @Table(value = "table_name", family = "column_family")
    record MyEntity(
            @Id @RowKey("my_entity|{id}") String id,
            @Column(qualifier = "column_qualifier") Boolean myBoolean,
            @Column(family = "another_column_family") String hello) {}

    @RowKey("{global}|{regional}|MY_CONSTANT|{local}")
    record RegionalKey(UUID global, UUID regional, String local) {}

    @Table(value = "table_name", family = "column_family")
    record Regional(@Id RegionalKey key, Long timestamp) {}

    @Table(value = "Monsters", family = "combat")
    record Pokemon(
            @Id @RowKey("pokemon::{id}") @KeyPart(format = KeyFormat.PLAIN)
            Integer id,

            @Column(qualifier = "data") List<Attack> attacks) {}

    @Table(value = "Monsters", family = "combat")
    record Digimon(
            @Id @RowKey("digimon::{reference}") UUID reference,
            @Column(qualifier = "data") Digivolution digivolution) {}

    @Table(value = "People", family = "measurements")
    record Person(@Id String ssn, Versioned<Integer> heightInches) {}

    @Table(value = "Types", family = "s")
    record Scalars(
            @Id @RowKey("scalar::{id}") String id,
            String text,
            Boolean flag,
            Integer count,
            Long big,
            Double dbl,
            Float flt,
            BigDecimal dec,
            BigInteger huge,
            Character letter,
            Short small,
            Byte tiny,
            Element element,
            UUID uuid,
            Date date) {}

    @Table(value = "Types", family = "c")
    record Composite(
            @Id @RowKey("comp::{id}") String id,
            byte[] bytes,
            int[] ints,
            String[] strings,
            List<Attack> list,
            Map<String, Integer> counts,
            Map<Integer, Attack> byLevel,
            Map<String, Object> loose,
            NoSetters noSetters,
            Flags flags,
            OddNames oddNames,
            Nested nested,
            Labelled labelled) {}

    enum Element {
        FIRE,
        WATER,
        GRASS
    }

    enum Labelled {
        LOW,
        HIGH;

        @Override
        public String toString() {
            return "label-" + name().toLowerCase(Locale.ROOT);
        }
    }

    static class Attack {
        private String name;
        private int power;

        public String getName() {
            return name;
        }

        public void setName(String name) {
            this.name = name;
        }

        public int getPower() {
            return power;
        }

        public void setPower(int power) {
            this.power = power;
        }
    }

    record Digivolution(String to, String from, Integer level) {}

    static class NoSetters {
        private String zeta;
        private long alpha;
        private List<String> items;

        private NoSetters() {}

        NoSetters(String zeta, long alpha, List<String> items) {
            this.zeta = zeta;
            this.alpha = alpha;
            this.items = items;
        }

        public String getZeta() {
            return zeta;
        }

        public long getAlpha() {
            return alpha;
        }

        public List<String> getItems() {
            return items;
        }
    }

    static class Flags {
        private boolean active;
        private boolean isAdmin;
        private Boolean verified;

        public boolean isActive() {
            return active;
        }

        public void setActive(boolean active) {
            this.active = active;
        }

        public boolean isAdmin() {
            return isAdmin;
        }

        public void setAdmin(boolean admin) {
            this.isAdmin = admin;
        }

        public Boolean isVerified() {
            return verified;
        }

        public void setVerified(Boolean verified) {
            this.verified = verified;
        }
    }

    static class OddNames {
        private String URL;
        private int aValue;
        private double xCoord;
        private String HTTPStatus;
        private String plain;

        public String getURL() {
            return URL;
        }

        public void setURL(String address) {
            this.URL = address;
        }

        public int getaValue() {
            return aValue;
        }

        public void setaValue(int value) {
            this.aValue = value;
        }

        public double getXCoord() {
            return xCoord;
        }

        public void setXCoord(double x) {
            this.xCoord = x;
        }

        public String getHTTPStatus() {
            return HTTPStatus;
        }

        public void setHTTPStatus(String status) {
            this.HTTPStatus = status;
        }

        public String getPlain() {
            return plain;
        }

        public void setPlain(String plain) {
            this.plain = plain;
        }
    }

    static class Nested {
        public Attack best;
        public Date when;
        public BigDecimal price;
        public Element element;
        public Nested child;
    }
}
