package io.github.bigtableorm.schema;

import com.google.bigtable.admin.v2.ColumnFamily;
import com.google.bigtable.admin.v2.GcRule;
import com.google.bigtable.admin.v2.Type;
import com.google.protobuf.util.Durations;
import io.github.bigtableorm.internal.model.FamilyLayout;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** A family in the terms of the admin API. */
record FamilySchema(FamilyLayout layout) {

    /** For entities in one table, whose declarations are known to agree: history wins over the default of one version. */
    FamilySchema merge(FamilySchema other) {
        return other.layout.maxVersions() == 0 || (other.layout.declaresVersions() && layout.maxVersions() != 0)
                ? other
                : this;
    }

    ColumnFamily toProto() {
        ColumnFamily.Builder family = ColumnFamily.newBuilder();
        if (layout.aggregate()) {
            Type.Aggregate.Builder sum = family.getValueTypeBuilder().getAggregateTypeBuilder();
            sum.getInputTypeBuilder()
                    .getInt64TypeBuilder()
                    .getEncodingBuilder()
                    .setBigEndianBytes(Type.Int64.Encoding.BigEndianBytes.getDefaultInstance());
            sum.setSum(Type.Aggregate.Sum.getDefaultInstance());
        }
        List<GcRule> rules = new ArrayList<>();
        if (layout.maxVersions() > 0) {
            rules.add(
                    GcRule.newBuilder().setMaxNumVersions(layout.maxVersions()).build());
        }
        Duration age = layout.maxAge();
        if (age != null) {
            rules.add(GcRule.newBuilder()
                    .setMaxAge(Durations.fromMillis(age.toMillis()))
                    .build());
        }
        if (rules.size() == 1) {
            family.setGcRule(rules.get(0));
        } else if (rules.size() > 1) {
            family.getGcRuleBuilder().getUnionBuilder().addAllRules(rules);
        }
        return family.build();
    }

    /** The family as cbt takes it: name, policy and type. */
    String toCbt() {
        return layout.name() + ":" + policy() + (layout.aggregate() ? ":intsum" : "");
    }

    String policy() {
        return Kept.of(toProto().getGcRule()).toString();
    }

    /** How an existing family differs, or null if it does not. */
    @Nullable
    String differenceFrom(ColumnFamily existing) {
        if (hasOtherType(existing)) {
            return layout.aggregate() ? "is not an aggregate sum family" : "is an aggregate family";
        }
        String actual = existing.getGcRule().hasIntersection()
                ? "an intersection of rules"
                : Kept.of(existing.getGcRule()).toString();
        return actual.equals(policy()) ? null : "has the policy \"" + actual + "\", not \"" + policy() + "\"";
    }

    /** Whether an existing family would lose what the entities say that it keeps, or cannot hold their cells. */
    boolean isUnsafe(ColumnFamily existing) {
        int versions = layout.declaresVersions()
                ? layout.maxVersions()
                : layout.maxVersions() == 0 && !layout.aggregate() ? 2 : 1;
        Duration age = layout.maxAge();
        // Aggregate counters are stamped 0, so any maximum age collects them.
        long millis = age != null ? age.toMillis() : layout.aggregate() ? Long.MAX_VALUE : 0;
        return hasOtherType(existing) || collects(existing.getGcRule(), versions, millis);
    }

    boolean hasOtherType(ColumnFamily existing) {
        Type type = existing.getValueType();
        return layout.aggregate() ? !type.getAggregateType().hasSum() : type.hasAggregateType();
    }

    /** Whether a rule removes a cell that is a column's nth version and just short of the given age. */
    private static boolean collects(GcRule rule, int version, long millis) {
        return switch (rule.getRuleCase()) {
            case MAX_NUM_VERSIONS -> rule.getMaxNumVersions() < version;
            case MAX_AGE -> Durations.toMillis(rule.getMaxAge()) < millis;
            case UNION -> rule.getUnion().getRulesList().stream().anyMatch(each -> collects(each, version, millis));
            case INTERSECTION ->
                rule.getIntersection().getRulesCount() > 0
                        && rule.getIntersection().getRulesList().stream()
                                .allMatch(each -> collects(each, version, millis));
            case RULE_NOT_SET -> false;
        };
    }

    /** A rule with no intersection, reduced to the versions and the age that it keeps. */
    private record Kept(int versions, long millis) {

        static final Kept ALL = new Kept(Integer.MAX_VALUE, Long.MAX_VALUE);

        static Kept of(GcRule rule) {
            return switch (rule.getRuleCase()) {
                case MAX_NUM_VERSIONS -> new Kept(rule.getMaxNumVersions(), ALL.millis);
                case MAX_AGE -> new Kept(ALL.versions, Durations.toMillis(rule.getMaxAge()));
                case UNION ->
                    rule.getUnion().getRulesList().stream()
                            .map(Kept::of)
                            .reduce(
                                    ALL,
                                    (one, other) -> new Kept(
                                            Math.min(one.versions, other.versions),
                                            Math.min(one.millis, other.millis)));
                case INTERSECTION, RULE_NOT_SET -> ALL;
            };
        }

        @Override
        public String toString() {
            StringJoiner policy = new StringJoiner(" or ").setEmptyValue("never");
            if (versions != ALL.versions) {
                policy.add("maxversions=" + versions);
            }
            if (millis != ALL.millis) {
                policy.add("maxage=" + (millis % 1000 == 0 ? millis / 1000 + "s" : millis + "ms"));
            }
            return policy.toString();
        }
    }
}
