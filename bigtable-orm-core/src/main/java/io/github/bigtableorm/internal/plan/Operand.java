package io.github.bigtableorm.internal.plan;

import com.google.common.base.Splitter;
import io.github.bigtableorm.internal.bytes.KeyText;
import io.github.bigtableorm.internal.key.KeyLayout;
import io.github.bigtableorm.internal.key.Part;
import io.github.bigtableorm.internal.key.ValueOrder;
import io.github.bigtableorm.internal.model.EntityModel;
import io.github.bigtableorm.internal.model.Slot;
import io.github.bigtableorm.internal.read.EntityReader;
import io.github.bigtableorm.mapping.Versioned;
import java.beans.PropertyDescriptor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.BeanUtils;
import org.springframework.core.ResolvableType;
import org.springframework.dao.InvalidDataAccessApiUsageException;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/**
 * A property path, resolved against an entity.
 *
 * @param type of the value that is compared, boxed and with any Optional or Versioned around it removed
 * @param slot the slot that it reads, or null for the id and its parts
 * @param whole whether it is the slot's own value, rather than something within it
 * @param part its position among the key's parts, {@link #WHOLE_KEY} or {@link #NOT_KEY}
 */
record Operand(
        String path,
        ResolvableType type,
        @Nullable Slot slot,
        boolean whole,
        int part,
        Comparator<Object> comparator,
        Function<Candidate, @Nullable Object> getter) {

    static final int WHOLE_KEY = -1;
    static final int NOT_KEY = -2;

    Class<?> valueClass() {
        return ClassUtils.resolvePrimitiveIfNecessary(type.toClass());
    }

    static Operand resolve(EntityReader<?> reader, String path) {
        EntityModel<?> model = reader.model();
        List<String> segments = Splitter.on('.').splitToList(path);
        Operand operand;
        int next = 1;
        if (segments.get(0).equals(model.idName())) {
            KeyLayout key = model.key();
            int part = key.isScalar()
                    ? 0
                    : segments.size() == 1
                            ? WHOLE_KEY
                            : key.parts().stream().map(Part::name).toList().indexOf(segments.get(1));
            if (part < 0) {
                operand = new Operand(
                        path,
                        ResolvableType.forClass(key.type()),
                        null,
                        true,
                        WHOLE_KEY,
                        ValueOrder::compare,
                        Candidate::id);
            } else {
                Part found = key.parts().get(part);
                operand = new Operand(
                        path,
                        ResolvableType.forClass(found.type()),
                        null,
                        true,
                        part,
                        found.comparator(),
                        candidate -> key.valuesOf(candidate.id()).get(part));
                next = key.isScalar() ? 1 : 2;
            }
        } else {
            Slot slot = model.slot(segments.get(0));
            operand = new Operand(
                    path,
                    slot.type(),
                    slot,
                    true,
                    NOT_KEY,
                    ValueOrder::compare,
                    candidate -> reader.property(slot, candidate.row()));
        }
        for (; next < segments.size(); next++) {
            if (Map.class.isAssignableFrom(operand.valueClass())
                    && operand.type.asMap().resolveGeneric(0) == String.class) {
                // The rest is the key, dots and all.
                String entry = String.join(".", segments.subList(next, segments.size()));
                return operand.then(operand.type.asMap().getGeneric(1), map -> ((Map<?, ?>) map).get(entry), false)
                        .unwrapped();
            }
            operand = operand.member(segments.get(next));
        }
        return operand.unwrapped();
    }

    private Operand member(String name) {
        Class<?> owner = valueClass();
        if (owner == Versioned.class && name.equals("timestamp")) {
            return then(ResolvableType.forClass(Instant.class), version -> ((Versioned<?>) version).timestamp(), false);
        } else if (owner == Versioned.class || owner == Optional.class) {
            return name.equals("value") ? unwrapped() : unwrapped().member(name);
        }
        PropertyDescriptor descriptor = BeanUtils.getPropertyDescriptor(owner, name);
        Method getter = descriptor == null ? null : descriptor.getReadMethod();
        Field field = ReflectionUtils.findField(owner, name);
        if (getter != null && getter.trySetAccessible()) {
            return then(
                    ResolvableType.forType(getter.getGenericReturnType(), type),
                    value -> ReflectionUtils.invokeMethod(getter, value),
                    false);
        } else if (field != null && field.trySetAccessible()) {
            return then(ResolvableType.forField(field, type), value -> ReflectionUtils.getField(field, value), false);
        }
        throw new InvalidDataAccessApiUsageException("Cannot follow the path %s: %s has no property %s.%s"
                .formatted(
                        KeyText.quote(path),
                        owner.getSimpleName(),
                        KeyText.quote(name),
                        Collection.class.isAssignableFrom(owner) ? " To look for an element, use Containing." : ""));
    }

    private Operand unwrapped() {
        return valueClass() == Versioned.class || valueClass() == Optional.class
                ? then(type.getGeneric(0), Operand::unwrap, whole)
                : this;
    }

    /** The value inside an Optional or a Versioned; any other as it is. */
    static @Nullable Object unwrap(@Nullable Object value) {
        if (value instanceof Optional<?> optional) {
            return optional.orElse(null);
        }
        return value instanceof Versioned<?> version ? version.value() : value;
    }

    private Operand then(ResolvableType nextType, Function<Object, @Nullable Object> step, boolean stillWhole) {
        return new Operand(path, nextType, slot, stillWhole, NOT_KEY, ValueOrder::compare, candidate -> {
            Object value = getter.apply(candidate);
            return value == null ? null : step.apply(value);
        });
    }
}
