package io.github.bigtableorm.internal.key;

import static java.util.Objects.requireNonNull;

import io.github.bigtableorm.key.Composite;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.springframework.beans.BeanUtils;
import org.springframework.util.ReflectionUtils;

/** How a Java key is taken apart into the values of its parts, in key order, and built from them. */
interface KeyShape {

    KeyShape SCALAR = of(id -> new Object[] {id}, values -> values[0]);

    KeyShape COMPOSITE = of(id -> ((Composite) id).parts().toArray(), Composite::of);

    /** An element is null if the key's part is. */
    Object[] split(Object id);

    Object build(Object[] values);

    static KeyShape of(Function<Object, Object[]> split, Function<Object[], Object> build) {
        return new KeyShape() {
            @Override
            public Object[] split(Object id) {
                return split.apply(id);
            }

            @Override
            public Object build(Object[] values) {
                return build.apply(values);
            }
        };
    }

    /** A record whose components appear in the key in the given order. */
    static KeyShape record(Class<?> type, List<String> order) {
        List<RecordComponent> components = List.of(type.getRecordComponents());
        Constructor<?> constructor = BeanUtils.getResolvableConstructor(type);
        ReflectionUtils.makeAccessible(constructor);
        int[] positions = components.stream()
                .mapToInt(component -> order.indexOf(component.getName()))
                .toArray();
        Field[] fields = order.stream()
                .map(name -> requireNonNull(ReflectionUtils.findField(type, name)))
                .toArray(Field[]::new);
        AccessibleObject.setAccessible(fields, true);
        return of(
                id -> {
                    Object[] values = new Object[fields.length];
                    Arrays.setAll(values, i -> ReflectionUtils.getField(fields[i], id));
                    return values;
                },
                values -> {
                    Object[] arguments = new Object[positions.length];
                    Arrays.setAll(arguments, i -> values[positions[i]]);
                    try {
                        return constructor.newInstance(arguments);
                    } catch (ReflectiveOperationException e) {
                        throw new IllegalArgumentException("The constructor of " + type.getName() + " refused", e);
                    }
                });
    }
}
