package io.github.bigtableorm.autoconfigure;

import io.github.bigtableorm.autoconfigure.internal.BigtableSettingsException;
import io.github.bigtableorm.internal.bytes.KeyText;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;

/** Gives an entity's table its configured name and prefix. */
final class TableNames implements BiFunction<Class<?>, String, String> {

    private final String prefix;
    private final Map<Class<?>, String> names = new HashMap<>();

    TableNames(BigtableProperties properties, List<Class<?>> entities) {
        this.prefix = properties.tablePrefix();
        properties.tableNames().forEach((key, table) -> {
            // Environment variables lose their case on the way to a property.
            List<Class<?>> matches = entities.stream()
                    .filter(entity -> key.equalsIgnoreCase(entity.getSimpleName())
                            || key.equalsIgnoreCase(entity.getCanonicalName()))
                    .toList();
            if (matches.size() != 1) {
                throw new BigtableSettingsException(
                        "The key %s under bigtable.table-names matches %d entities, not one."
                                .formatted(KeyText.quote(key), matches.size()),
                        "Use the simple or full name of one of "
                                + (matches.isEmpty() ? entities : matches)
                                        .stream().map(Class::getCanonicalName).toList()
                                + ".",
                        null);
            }
            String other = names.put(matches.get(0), table);
            if (other != null && !other.equals(table)) {
                throw new BigtableSettingsException(
                        "bigtable.table-names gives %s both %s and %s."
                                .formatted(matches.get(0).getSimpleName(), KeyText.quote(other), KeyText.quote(table)),
                        "Spell the entity's name the same way in every property source.",
                        null);
            }
        });
    }

    @Override
    public String apply(Class<?> entity, String declared) {
        return prefix + names.getOrDefault(entity, declared);
    }
}
