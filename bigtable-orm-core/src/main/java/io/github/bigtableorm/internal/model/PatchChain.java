package io.github.bigtableorm.internal.model;

import io.github.bigtableorm.mapping.RowPatch;
import io.github.bigtableorm.mapping.Table;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import org.springframework.core.ResolvableType;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.data.mapping.MappingException;
import org.springframework.util.ClassUtils;

/** An entity's patches, in order and with no gap. */
public record PatchChain(List<RowPatch<?>> patches) {

    static PatchChain of(List<RowPatch<?>> unordered, Consumer<String> faults) {
        List<RowPatch<?>> patches = unordered.stream()
                .sorted(Comparator.comparingInt(RowPatch::fromVersion))
                .toList();
        if (!patches.isEmpty() && patches.get(0).fromVersion() < 1) {
            faults.accept(
                    nameOf(patches.get(0)) + " starts below version 1. Rows written before any patch are version 1.");
        }
        for (int i = 1; i < patches.size(); i++) {
            int previous = patches.get(i - 1).fromVersion();
            if (patches.get(i).fromVersion() == previous) {
                faults.accept("%s and %s both start from version %d. Give each patch its own."
                        .formatted(nameOf(patches.get(i - 1)), nameOf(patches.get(i)), previous));
            } else if (patches.get(i).fromVersion() > previous + 1) {
                faults.accept("no RowPatch starts from version %d. Add it, or renumber %s."
                        .formatted(previous + 1, nameOf(patches.get(i))));
            }
        }
        return new PatchChain(patches);
    }

    /** The entity that a patch is for. */
    public static Class<?> entityOf(RowPatch<?> patch) {
        Class<?> entity = ResolvableType.forClass(RowPatch.class, ClassUtils.getUserClass(patch))
                .resolveGeneric(0);
        if (entity == null || !AnnotatedElementUtils.hasAnnotation(entity, Table.class)) {
            throw new MappingException(
                    nameOf(patch) + " does not say which entity it is for. Declare it as a class that"
                            + " implements RowPatch<YourEntity>, where the entity has @Table.");
        }
        return entity;
    }

    public static String nameOf(RowPatch<?> patch) {
        return ClassUtils.getShortName(ClassUtils.getUserClass(patch));
    }

    public boolean isEmpty() {
        return patches.isEmpty();
    }

    /** The oldest version that can still be read. */
    public int oldest() {
        return isEmpty() ? 1 : patches.get(0).fromVersion();
    }

    /** The version that this code writes. */
    public int current() {
        return oldest() + patches.size();
    }
}
