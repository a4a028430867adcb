package io.github.bigtableorm.internal.model;

import io.github.bigtableorm.mapping.Family;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.core.annotation.MergedAnnotation;
import org.springframework.core.annotation.MergedAnnotations;
import org.springframework.core.annotation.MergedAnnotations.SearchStrategy;
import org.springframework.format.datetime.standard.DurationFormatterUtils;
import org.springframework.util.Assert;

/** Works out the families that an entity uses, and what each must keep. */
final class FamilyReader {

    private FamilyReader() {}

    static Map<String, FamilyLayout> read(
            Class<?> type, String defaultFamily, List<Slot> slots, boolean patched, Consumer<String> faults) {
        Map<String, List<Slot>> used = new TreeMap<>();
        used.put(defaultFamily, new ArrayList<>());
        slots.forEach(slot ->
                used.computeIfAbsent(slot.family(), name -> new ArrayList<>()).add(slot));
        used.remove("");
        Map<String, Family> declared = new HashMap<>();
        Set<String> places = new HashSet<>();
        // The entity's own come first, and win over those that it inherits.
        for (MergedAnnotation<Family> found : MergedAnnotations.from(type, SearchStrategy.TYPE_HIERARCHY).stream(
                        Family.class)
                .toList()) {
            Family family = found.synthesize();
            declared.putIfAbsent(family.name(), family);
            if (!places.add(found.getAggregateIndex() + " " + family.name())) {
                faults.accept("@Family '%s' is declared twice. Keep one.".formatted(family.name()));
            } else if (patched) {
                // Patches may still take cells from a family that no property uses, and must know when those expire.
                used.putIfAbsent(family.name(), List.of());
            } else if (!used.containsKey(family.name()) && found.getAggregateIndex() == 0) {
                faults.accept("@Family '%s' holds none of its columns. Name one of %s."
                        .formatted(family.name(), used.keySet()));
            }
        }
        Map<String, FamilyLayout> families = new TreeMap<>();
        used.forEach((name, members) -> {
            try {
                families.put(name, layout(name, members, declared.get(name), name.equals(defaultFamily)));
            } catch (IllegalArgumentException e) {
                faults.accept("family '%s' of %s: %s"
                        .formatted(name, members.stream().map(Slot::name).toList(), e.getMessage()));
            }
        });
        return Collections.unmodifiableMap(families);
    }

    private static FamilyLayout layout(String name, List<Slot> members, @Nullable Family declared, boolean isDefault) {
        Assert.isTrue(
                ServiceLimits.FAMILY_NAME.matcher(name).matches(),
                "Bigtable allows up to 64 letters, digits, '-', '_' and '.' in its name. Rename it.");
        if (members.stream().anyMatch(slot -> slot.kind() == Slot.Kind.AGGREGATE_COUNTER)) {
            Assert.isTrue(
                    !isDefault
                            && declared == null
                            && members.stream().allMatch(slot -> slot.kind() == Slot.Kind.AGGREGATE_COUNTER),
                    "an aggregate family holds only aggregate counters, for ever. Give them a family of their own that"
                            + " is not the default one and has no @Family.");
            return new FamilyLayout(name, 0, false, null, true);
        }
        int versions = declared == null ? 0 : declared.maxVersions();
        Assert.isTrue(versions >= 0, "maxVersions must be positive.");
        Assert.isTrue(
                versions == 0 || members.stream().allMatch(slot -> slot.versions() <= versions),
                "a List asks for more versions than maxVersions keeps. Lower the one or raise the other.");
        boolean history = members.stream().anyMatch(slot -> slot.kind().keepsHistory());
        Duration maxAge = declared == null || declared.maxAge().isEmpty() ? null : maxAge(declared.maxAge());
        return new FamilyLayout(name, versions > 0 || history ? versions : 1, versions > 0, maxAge, false);
    }

    private static Duration maxAge(String text) {
        String problem =
                "maxAge \"" + text + "\" is not a duration of 1 ms or more. Write it as \"30d\", \"12h\" or \"PT1H\".";
        try {
            Duration age = DurationFormatterUtils.detectAndParse(text);
            Assert.isTrue(age.toMillis() > 0 && !Character.isDigit(text.charAt(text.length() - 1)), "no unit");
            return age;
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(problem, e);
        }
    }
}
