package io.github.bigtableorm.internal.plan;

import io.github.bigtableorm.internal.model.EntityModel;
import io.github.bigtableorm.internal.model.Slot;
import io.github.bigtableorm.internal.read.EntityReader;
import java.beans.PropertyDescriptor;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.BeanUtils;
import org.springframework.core.convert.support.DefaultConversionService;
import org.springframework.dao.InvalidDataAccessApiUsageException;
import org.springframework.data.mapping.Parameter;
import org.springframework.data.mapping.PreferredConstructor;
import org.springframework.data.mapping.model.PreferredConstructorDiscoverer;
import org.springframework.data.projection.ProjectionFactory;
import org.springframework.data.projection.ProjectionInformation;
import org.springframework.util.ClassUtils;

/**
 * Makes results of one type from rows.
 *
 * @param slots the slots that it reads, or null if it needs the whole entity
 * @param <R> the result
 */
public record Projection<R>(@Nullable Set<Slot> slots, Function<Candidate, R> mapper) {

    /** Reads no column. */
    public static final Projection<Candidate> KEYS = new Projection<>(Set.of(), Function.identity());

    private static final Set<Class<?>> FRACTIONS = Set.of(Float.class, Double.class, BigDecimal.class);
    private static final Set<Class<?>> WHOLE_NUMBERS =
            Set.of(Byte.class, Short.class, Integer.class, Long.class, BigInteger.class);

    static <T, R> Projection<R> of(EntityReader<T> reader, Class<R> type, Supplier<ProjectionFactory> factories) {
        if (type.isAssignableFrom(reader.model().type())) {
            return new Projection<>(null, candidate -> type.cast(reader.read(candidate.row(), candidate.id())));
        } else if (type == reader.model().key().type()) {
            return new Projection<>(Set.of(), candidate -> type.cast(candidate.id()));
        }
        return type.isInterface() ? ofInterface(reader, type, factories.get()) : ofClass(reader, type);
    }

    private static <T, R> Projection<R> ofInterface(EntityReader<T> reader, Class<R> type, ProjectionFactory factory) {
        ProjectionInformation information = factory.getProjectionInformation(type);
        if (!information.isClosed()) {
            return new Projection<>(
                    null, candidate -> factory.createProjection(type, reader.read(candidate.row(), candidate.id())));
        }
        Set<Slot> slots = new HashSet<>();
        Map<String, Function<Candidate, @Nullable Object>> sources = new HashMap<>();
        for (PropertyDescriptor property : information.getInputProperties()) {
            sources.put(
                    property.getName(), source(reader, type, property.getName(), property.getPropertyType(), slots));
        }
        return new Projection<>(slots, candidate -> {
            Map<String, @Nullable Object> values = new HashMap<>();
            sources.forEach((name, source) -> values.put(name, source.apply(candidate)));
            return factory.createProjection(type, values);
        });
    }

    private static <T, R> Projection<R> ofClass(EntityReader<T> reader, Class<R> type) {
        PreferredConstructor<R, ?> preferred = PreferredConstructorDiscoverer.discover(type);
        if (preferred == null || !preferred.hasParameters()) {
            throw new InvalidDataAccessApiUsageException(
                    "%s is no projection of %s. Use an interface of getters, or a record of its properties."
                            .formatted(type.getSimpleName(), reader.model().name()));
        }
        Set<Slot> slots = new HashSet<>();
        List<Function<Candidate, @Nullable Object>> sources = new ArrayList<>();
        for (Parameter<Object, ?> parameter : preferred.getParameters()) {
            Class<?> target = parameter.getRawType();
            sources.add(source(reader, type, parameter.getRequiredName(), target, slots)
                    .andThen(value -> value == null
                            ? null
                            : DefaultConversionService.getSharedInstance().convert(value, target)));
        }
        return new Projection<>(
                slots,
                candidate -> BeanUtils.instantiateClass(
                        preferred.getConstructor(),
                        sources.stream().map(source -> source.apply(candidate)).toArray()));
    }

    /** A projection names a property of the entity or a part of its key. */
    private static Function<Candidate, @Nullable Object> source(
            EntityReader<?> reader, Class<?> projection, String name, Class<?> target, Set<Slot> slots) {
        EntityModel<?> model = reader.model();
        Slot slot = model.columns().slot(name);
        if (slot == null && !model.hasKeyPart(name) && !name.equals(model.idName())) {
            throw new InvalidDataAccessApiUsageException(
                    "Projection %s asks for '%s', which is neither a property of %s nor a part of its key. Rename it."
                            .formatted(projection.getSimpleName(), name, model.name()));
        }
        Operand operand = Operand.resolve(
                reader, slot != null || name.equals(model.idName()) ? name : model.idName() + "." + name);
        boolean wrapped = slot != null && target == slot.propertyType();
        boolean truncates = FRACTIONS.contains(operand.valueClass())
                && WHOLE_NUMBERS.contains(ClassUtils.resolvePrimitiveIfNecessary(target));
        if (truncates
                || (!wrapped
                        && !projection.isInterface()
                        && !DefaultConversionService.getSharedInstance().canConvert(operand.valueClass(), target))) {
            throw new InvalidDataAccessApiUsageException(
                    "Projection %s declares '%s' as %s, but it is of type %s. Use that type."
                            .formatted(
                                    projection.getSimpleName(),
                                    name,
                                    target.getSimpleName(),
                                    operand.valueClass().getSimpleName()));
        } else if (slot == null) {
            return operand.getter();
        }
        slots.add(slot);
        return wrapped ? candidate -> reader.property(slot, candidate.row()) : operand.getter();
    }
}
