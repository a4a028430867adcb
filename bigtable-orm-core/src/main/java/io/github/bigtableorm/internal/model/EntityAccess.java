package io.github.bigtableorm.internal.model;

import com.google.common.base.Defaults;
import com.google.common.primitives.Ints;
import io.github.bigtableorm.mapping.BigtablePersistentProperty;
import io.github.bigtableorm.mapping.Table;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.dao.InvalidDataAccessApiUsageException;
import org.springframework.data.annotation.Transient;
import org.springframework.data.mapping.FactoryMethod;
import org.springframework.data.mapping.InstanceCreatorMetadata;
import org.springframework.data.mapping.PersistentEntity;
import org.springframework.data.mapping.PersistentPropertyAccessor;
import org.springframework.data.mapping.PreferredConstructor;
import org.springframework.util.Assert;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/**
 * Moves property values into and out of instances, as an array in property order. Every member is looked up once, here.
 *
 * @param <T> the entity
 */
public final class EntityAccess<T> {

    private static final int NO_PROPERTY = -1;

    private final PersistentEntity<T, BigtablePersistentProperty> entity;
    private final List<BigtablePersistentProperty> properties;
    private final Class<T> type;
    private final AccessibleObject[] readers;
    private final Executable creator;
    private final int[] argumentSources;
    private final @Nullable Object[] argumentDefaults;
    private final boolean takesValuesInOrder;
    private final Map<Integer, AccessibleObject> writers = new LinkedHashMap<>();
    private final Set<Class<?>> acceptedSubclasses = ConcurrentHashMap.newKeySet();

    /** Throws IllegalArgumentException, with the remedy, if instances cannot be created. */
    EntityAccess(PersistentEntity<T, BigtablePersistentProperty> entity, List<BigtablePersistentProperty> properties) {
        this.entity = entity;
        this.properties = properties;
        this.type = entity.getType();
        Assert.isTrue(
                !Modifier.isAbstract(type.getModifiers()) && !ClassUtils.isInnerClass(type),
                "it cannot be instantiated. Make it a record, or a concrete top-level or static class.");
        InstanceCreatorMetadata<BigtablePersistentProperty> metadata = entity.getInstanceCreatorMetadata();
        Assert.notNull(
                metadata, "it has several constructors and none without arguments. Mark one @PersistenceCreator.");
        this.creator = metadata instanceof FactoryMethod<?, ?> factory
                ? factory.getFactoryMethod()
                : ((PreferredConstructor<?, ?>) metadata).getConstructor();
        creator.setAccessible(true);

        List<String> names =
                properties.stream().map(BigtablePersistentProperty::getName).toList();
        this.argumentSources = metadata.getParameters().stream()
                .mapToInt(parameter -> {
                    String name = parameter.getName();
                    Assert.notNull(name, "its constructor's parameter names are unknown. Compile with -parameters.");
                    Assert.isTrue(
                            names.contains(name) || entity.isTransient(name),
                            () -> "constructor parameter '" + name
                                    + "' is not one of its properties. Name it after one.");
                    return names.indexOf(name);
                })
                .toArray();
        this.argumentDefaults = Arrays.stream(creator.getParameterTypes())
                .map(Defaults::defaultValue)
                .toArray();
        this.takesValuesInOrder =
                Arrays.equals(argumentSources, IntStream.range(0, names.size()).toArray());

        this.readers = properties.stream()
                .map(property ->
                        property.usePropertyAccess() ? property.getRequiredGetter() : property.getRequiredField())
                .toArray(AccessibleObject[]::new);
        AccessibleObject.setAccessible(readers, true);
        for (int i = 0; i < properties.size(); i++) {
            if (!Ints.contains(argumentSources, i)) {
                writers.put(i, writerOf(properties.get(i)));
            }
        }
    }

    private AccessibleObject writerOf(BigtablePersistentProperty property) {
        AccessibleObject writer = property.usePropertyAccess() ? property.getSetter() : property.getField();
        if (property.isImmutable()) {
            writer = property.getWither();
        }
        Assert.notNull(
                writer,
                () -> "property '" + property.getName() + "' cannot be set. Add it to the constructor, give it a setter"
                        + " or a with-method, or mark it @Transient.");
        writer.setAccessible(true);
        return writer;
    }

    /** The number of properties, the id among them. */
    public int size() {
        return readers.length;
    }

    public @Nullable Object[] read(T instance) {
        @Nullable Object[] values = new Object[readers.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = get(instance, i);
        }
        return values;
    }

    public @Nullable Object get(T instance, int index) {
        if (instance.getClass() != type && !acceptedSubclasses.contains(instance.getClass())) {
            acceptSubclass(instance.getClass());
        }
        return readers[index] instanceof Field field
                ? ReflectionUtils.getField(field, instance)
                : ReflectionUtils.invokeMethod((Method) readers[index], instance);
    }

    private void acceptSubclass(Class<?> subclass) {
        if (!entity.getType().isAssignableFrom(subclass)) {
            throw new InvalidDataAccessApiUsageException(
                    "Expected a %s, but got a %s. Save each type with its own call."
                            .formatted(entity.getName(), subclass.getName()));
        } else if (!Objects.equals(
                AnnotatedElementUtils.findMergedAnnotation(subclass, Table.class),
                entity.findAnnotation(Table.class))) {
            throw new InvalidDataAccessApiUsageException(
                    "A %s has a @Table of its own, so it cannot be saved as a %s. Give it a repository of its own."
                            .formatted(subclass.getName(), entity.getName()));
        }
        ReflectionUtils.doWithFields(
                ClassUtils.getUserClass(subclass),
                field -> {
                    throw new InvalidDataAccessApiUsageException(
                            "Saving a %s as a %s would lose its field '%s'. Give it a repository of its own, or mark the field @Transient."
                                    .formatted(subclass.getName(), entity.getName(), field.getName()));
                },
                field -> !field.getDeclaringClass().isAssignableFrom(entity.getType())
                        && !field.isSynthetic()
                        && !Modifier.isStatic(field.getModifiers())
                        && !Modifier.isTransient(field.getModifiers())
                        && !field.isAnnotationPresent(Transient.class));
        acceptedSubclasses.add(subclass);
    }

    /** A new instance. What its constructor or a setter throws is the cause of the exception. */
    public T create(@Nullable Object[] values) throws ReflectiveOperationException {
        @Nullable Object[] arguments = values;
        if (!takesValuesInOrder) {
            arguments = argumentDefaults.clone();
            for (int i = 0; i < arguments.length; i++) {
                if (argumentSources[i] != NO_PROPERTY) {
                    arguments[i] = values[argumentSources[i]];
                }
            }
        }
        Object instance = creator instanceof Constructor<?> constructor
                ? constructor.newInstance(arguments)
                : ((Method) creator).invoke(null, arguments);
        for (Map.Entry<Integer, AccessibleObject> writer : writers.entrySet()) {
            Object value = values[writer.getKey()];
            if (writer.getValue() instanceof Field field) {
                field.set(instance, value);
            } else {
                Object result = ((Method) writer.getValue()).invoke(instance, value);
                instance = properties.get(writer.getKey()).isImmutable() ? result : instance;
            }
        }
        return type.cast(instance);
    }

    /** The instance with some properties, by index, changed: itself if they are mutable, or else a copy. */
    public <S extends T> S with(S instance, Map<Integer, Object> changes) {
        if (changes.isEmpty()) {
            return instance;
        }
        PersistentPropertyAccessor<S> accessor = entity.getPropertyAccessor(instance);
        changes.forEach((index, value) -> accessor.setProperty(properties.get(index), value));
        return accessor.getBean();
    }
}
