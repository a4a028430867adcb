package io.github.bigtableorm.internal.model;

import com.google.common.primitives.Booleans;
import io.github.bigtableorm.codec.CellCodec;
import io.github.bigtableorm.codec.Encoding;
import io.github.bigtableorm.internal.codec.CellCodecs;
import io.github.bigtableorm.internal.key.KeyLayout;
import io.github.bigtableorm.internal.key.KeyLayoutReader;
import io.github.bigtableorm.internal.model.Slot.Kind;
import io.github.bigtableorm.key.KeyPart;
import io.github.bigtableorm.key.KeyStrategy;
import io.github.bigtableorm.key.RowKey;
import io.github.bigtableorm.key.Salted;
import io.github.bigtableorm.mapping.BigtablePersistentProperty;
import io.github.bigtableorm.mapping.Column;
import io.github.bigtableorm.mapping.Counter;
import io.github.bigtableorm.mapping.DynamicColumns;
import io.github.bigtableorm.mapping.Table;
import io.github.bigtableorm.mapping.Versioned;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.BeansException;
import org.springframework.core.ResolvableType;
import org.springframework.core.annotation.AnnotationUtils;
import org.springframework.util.Assert;
import org.springframework.util.ClassUtils;

/** Reads the annotations and the type of one property into a {@link Slot}. */
final class SlotReader {

    private static final Column DEFAULTS = AnnotationUtils.synthesizeAnnotation(Column.class);

    private final Table table;
    private final CellCodecs codecs;
    private final Function<Class<?>, Object> beans;

    SlotReader(Table table, CellCodecs codecs, Function<Class<?>, Object> beans) {
        this.table = table;
        this.codecs = codecs;
        this.beans = beans;
    }

    /** Returns null after reporting faults. */
    @Nullable
    Slot read(int index, BigtablePersistentProperty property, Consumer<String> faults) {
        try {
            Column column = Objects.requireNonNullElse(property.findAnnotation(Column.class), DEFAULTS);
            DynamicColumns dynamic = property.findAnnotation(DynamicColumns.class);
            ResolvableType type = property.getTypeInformation().toResolvableType();
            Kind kind = kindOf(property, type, column);
            ColumnId id = dynamic != null
                    ? columnId(dynamic.family(), dynamic.prefix(), faults)
                    : columnId(
                            column.family(),
                            column.qualifier().equals(Column.PROPERTY_NAME) ? property.getName() : column.qualifier(),
                            faults);
            ResolvableType valueType = switch (kind) {
                case VERSIONED -> type.getGeneric(0);
                case VERSIONED_LIST -> type.getGeneric(0, 0);
                case DYNAMIC -> type.asMap().getGeneric(1);
                default -> type.toClass() == Optional.class ? type.getGeneric(0) : type;
            };
            Assert.isTrue(
                    valueType.toClass() != Versioned.class
                            && Arrays.stream(valueType.getGenerics())
                                    .noneMatch(each -> each.toClass() == Versioned.class),
                    "Versioned can only be the property's own type, or the element of a List. Use one of those.");
            KeyLayout keys = dynamic == null
                    ? null
                    : keys(property, type.asMap().getGeneric(0).toClass(), faults);

            Class<?> codecType = dynamic != null ? dynamic.codec() : column.codec();
            Encoding declared = dynamic != null ? dynamic.encoding() : column.encoding();
            Encoding encoding = encoding(kind, declared, codecType);
            CellCodec<Object> codec = encoding != null ? codecs.of(encoding, valueType) : custom(codecType, valueType);
            int versions = kind == Kind.VERSIONED_LIST ? column.versions() : kind == Kind.AGGREGATE_COUNTER ? 0 : 1;
            return dynamic != null && keys == null
                    ? null
                    : new Slot(
                            index,
                            property.getName(),
                            kind,
                            id,
                            property.getType(),
                            type,
                            valueType,
                            encoding,
                            codec,
                            versions,
                            property.isWritable(),
                            keys);
        } catch (IllegalArgumentException | BeansException e) {
            faults.accept(String.valueOf(e.getMessage()));
            return null;
        }
    }

    private static Kind kindOf(BigtablePersistentProperty property, ResolvableType type, Column column) {
        Class<?> boxed = ClassUtils.resolvePrimitiveIfNecessary(type.toClass());
        Counter counter = property.findAnnotation(Counter.class);
        boolean dynamic = property.isAnnotationPresent(DynamicColumns.class);
        boolean history = boxed == List.class && type.getGeneric(0).toClass() == Versioned.class;
        Assert.isTrue(
                Booleans.countTrue(counter != null, dynamic, property.isVersionProperty(), column.versioned()) <= 1,
                "@Counter, @DynamicColumns, @Version and versioned = true exclude each other. Keep one.");
        Assert.isTrue(
                column.versions() == 0 || (history && column.versions() > 0),
                "versions takes a positive number, on a List<Versioned<T>>. Remove it, or change the type.");
        Assert.isTrue(
                Stream.of(RowKey.class, Salted.class, KeyStrategy.class, KeyPart.class)
                                .noneMatch(property::isAnnotationPresent)
                        || dynamic,
                "key annotations apply only to the id and to dynamic columns. Add @Id, or remove them.");
        if (dynamic) {
            Assert.isTrue(
                    boxed.isAssignableFrom(LinkedHashMap.class) && Map.class.isAssignableFrom(boxed),
                    "@DynamicColumns gives its own kind of Map, in stored order. Declare the property as Map<K, V>.");
            Assert.isTrue(
                    !property.isAnnotationPresent(Column.class),
                    "@Column does not apply to dynamic columns. Move its attributes to @DynamicColumns.");
            return Kind.DYNAMIC;
        } else if (counter != null) {
            Assert.isTrue(boxed == Long.class, "a @Counter is 8 bytes. Declare it as long or Long.");
            return counter.aggregate() ? Kind.AGGREGATE_COUNTER : Kind.COUNTER;
        } else if (property.isVersionProperty()) {
            Assert.isTrue(
                    boxed == Long.class || boxed == Integer.class || boxed == UUID.class,
                    "a @Version tells saves apart. Declare it as Long, long, Integer, int or UUID.");
            return Kind.LOCK;
        } else if (history) {
            return Kind.VERSIONED_LIST;
        } else if (boxed == Versioned.class) {
            return Kind.VERSIONED;
        }
        return column.versioned() ? Kind.PLAIN_WITH_HISTORY : Kind.PLAIN;
    }

    private ColumnId columnId(String declaredFamily, String qualifier, Consumer<String> faults) {
        ColumnId id = ColumnId.of(declaredFamily.isEmpty() ? table.family() : declaredFamily, qualifier);
        if (id.family().isEmpty()) {
            faults.accept("it has no column family. Set family on @Table, or on the property's own annotation.");
        }
        if (id.qualifier().size() > ServiceLimits.QUALIFIER_BYTES) {
            faults.accept("its qualifier is over Bigtable's limit of 16 KiB. Shorten it.");
        }
        return id;
    }

    private @Nullable KeyLayout keys(BigtablePersistentProperty property, Class<?> type, Consumer<String> faults) {
        Assert.isTrue(
                type != byte[].class, "arrays are not equal by content, so they cannot be map keys. Use ByteString.");
        KeyLayout keys = new KeyLayoutReader(beans, faults).read("key", type, property::findAnnotation);
        Assert.isTrue(
                keys == null || (keys.isParseable() && !keys.isSalted()),
                "the keys of dynamic columns must read back from their text and cannot be salted. Use another key type.");
        return keys;
    }

    private @Nullable Encoding encoding(Kind kind, Encoding declared, Class<?> codecType) {
        if (kind.counts()) {
            Assert.isTrue(
                    codecType == CellCodec.class && (declared == Encoding.DEFAULT || declared == Encoding.BINARY),
                    "a @Counter is always 8 big-endian bytes. Remove its encoding or codec.");
            return Encoding.BINARY;
        } else if (codecType != CellCodec.class) {
            Assert.isTrue(declared == Encoding.DEFAULT, "it has both an encoding and a codec. Keep one.");
            return null;
        }
        Encoding chosen = declared != Encoding.DEFAULT ? declared : table.encoding();
        return chosen == Encoding.DEFAULT ? Encoding.JSON : chosen;
    }

    @SuppressWarnings("unchecked")
    private CellCodec<Object> custom(Class<?> codecType, ResolvableType valueType) {
        Class<?> handled = ResolvableType.forClass(CellCodec.class, codecType).resolveGeneric(0);
        Assert.isTrue(
                handled == null || ClassUtils.isAssignable(handled, valueType.toClass()),
                () -> "%s is no codec for %s. Name one that is."
                        .formatted(
                                codecType.getSimpleName(), valueType.toClass().getSimpleName()));
        return (CellCodec<Object>) beans.apply(codecType);
    }
}
