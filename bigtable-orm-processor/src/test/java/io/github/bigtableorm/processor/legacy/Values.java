package io.github.bigtableorm.processor.legacy;

import java.math.BigDecimal;
import java.util.Date;
import java.util.List;

/** The value types in the legacy cells, with the accessors that decided their JSON names. */
final class Values {

    private Values() {}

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
            return this == LOW ? "label-low" : "label-high";
        }
    }

    static class Attack {
        public String name;
        public int power;
    }

    static class Digivolution {
        public String to;
        public String from;
        public Integer level;
    }

    static class NoSetters {
        private String zeta;
        private long alpha;
        private List<String> items;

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
        public boolean active;
        private boolean isAdmin;
        private Boolean verified;

        public boolean isAdmin() {
            return isAdmin;
        }

        public void setAdmin(boolean admin) {
            isAdmin = admin;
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
        public String plain;

        public String getURL() {
            return URL;
        }

        public void setURL(String value) {
            URL = value;
        }

        public int getaValue() {
            return aValue;
        }

        public void setaValue(int value) {
            aValue = value;
        }

        public double getXCoord() {
            return xCoord;
        }

        public void setXCoord(double value) {
            xCoord = value;
        }

        public String getHTTPStatus() {
            return HTTPStatus;
        }

        public void setHTTPStatus(String value) {
            HTTPStatus = value;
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
