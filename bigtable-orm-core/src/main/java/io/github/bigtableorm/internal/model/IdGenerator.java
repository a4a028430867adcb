package io.github.bigtableorm.internal.model;

import io.github.bigtableorm.internal.key.KeyLayout;
import io.github.bigtableorm.internal.key.KeyLayoutReader;
import io.github.bigtableorm.internal.key.Template;
import io.github.bigtableorm.key.KeyStrategy;
import io.github.bigtableorm.mapping.BigtablePersistentProperty;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.Date;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.BeanUtils;
import org.springframework.dao.InvalidDataAccessApiUsageException;
import org.springframework.util.Assert;

/** Builds ids from a {@link KeyStrategy}. */
final class IdGenerator {

    private static final String UUID_SEGMENT = "#uuid";
    private static final String TIME = "#time";
    private static final String INVERSE_TIME = "#inverseTime";
    private static final Map<String, Integer> GENERATED_WIDTHS = Map.of(UUID_SEGMENT, 36, TIME, 16, INVERSE_TIME, 16);

    private final KeyStrategy strategy;
    private final List<String> segments;
    private final KeyLayout joiner;
    private final Map<String, Integer> propertyIndexes = new HashMap<>();

    /** Throws IllegalArgumentException, with the remedy, for a template that cannot give distinct ids. */
    IdGenerator(KeyStrategy strategy, List<BigtablePersistentProperty> properties) {
        Template template = Template.parse(strategy.value());
        this.strategy = strategy;
        this.segments = template.names();
        for (String segment : segments) {
            if (!GENERATED_WIDTHS.containsKey(segment)) {
                BigtablePersistentProperty property = properties.stream()
                        .filter(each -> each.getName().equals(segment) && !each.isIdProperty())
                        .findFirst()
                        .orElseThrow(() -> new IllegalArgumentException("@KeyStrategy segment {" + segment + "} is not"
                                + " another property, {#uuid}, {#time} or {#inverseTime}. Name one of those."));
                Assert.isTrue(
                        hasStableText(property.getType()),
                        () -> "@KeyStrategy segment {" + segment
                                + "} has no stable text. Use a property of a simple type; for a time, an Instant.");
                propertyIndexes.put(segment, properties.indexOf(property));
            }
        }
        Assert.isTrue(
                !propertyIndexes.isEmpty() || segments.contains(UUID_SEGMENT),
                "a time alone gives two hosts the same id, and sends all writes to one tablet. Add a property or {#uuid}"
                        + " to the @KeyStrategy.");
        this.joiner = KeyLayoutReader.ofSegments(template, segment -> GENERATED_WIDTHS.getOrDefault(segment, 0));
    }

    /** A Date's text drops its milliseconds, and depends on the host's time zone. */
    private static boolean hasStableText(Class<?> type) {
        return type.isRecord()
                ? Arrays.stream(type.getRecordComponents())
                        .map(RecordComponent::getType)
                        .allMatch(part -> part != type && hasStableText(part))
                : BeanUtils.isSimpleValueType(type) && !Date.class.isAssignableFrom(type);
    }

    /** Whether equal properties always give the same id. */
    boolean isDeterministic() {
        return propertyIndexes.keySet().containsAll(segments);
    }

    String generate(String table, @Nullable Object[] values) {
        Map<String, String> texts = new HashMap<>();
        propertyIndexes.forEach((name, index) -> {
            Object value = values[index];
            if (value == null) {
                throw new InvalidDataAccessApiUsageException(
                        "Property '%s' is null, but @KeyStrategy(\"%s\") builds the id from it. Set it, or set the id."
                                .formatted(name, strategy.value()));
            }
            String text = value instanceof Enum<?> constant ? constant.name() : value.toString();
            texts.put(name, strategy.lowerCase() ? text.toLowerCase(Locale.ROOT) : text);
        });
        if (segments.contains(UUID_SEGMENT)) {
            texts.put(UUID_SEGMENT, UUID.randomUUID().toString());
        }
        if (segments.contains(TIME) || segments.contains(INVERSE_TIME)) {
            // Two saves with the same properties in one millisecond must not get the same id.
            long millis = Stamps.SYSTEM.next(List.of(table, Map.copyOf(texts)), 0);
            texts.put(TIME, HexFormat.of().toHexDigits(millis));
            texts.put(INVERSE_TIME, HexFormat.of().toHexDigits(Long.MAX_VALUE - millis));
        }
        return joiner.encode(segments.stream().map(texts::get).toArray()).toStringUtf8();
    }
}
