package io.github.bigtableorm.internal.key;

import static java.util.Objects.requireNonNull;

import io.github.bigtableorm.key.Composite;
import io.github.bigtableorm.key.CompositeKey;
import io.github.bigtableorm.key.KeyFormat;
import io.github.bigtableorm.key.KeyPart;
import io.github.bigtableorm.key.KeyPartCodec;
import io.github.bigtableorm.key.KeyStrategy;
import io.github.bigtableorm.key.RowKey;
import io.github.bigtableorm.key.Salted;
import java.lang.annotation.Annotation;
import java.lang.reflect.Field;
import java.lang.reflect.RecordComponent;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.BeansException;
import org.springframework.core.ResolvableType;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.core.annotation.AnnotationUtils;
import org.springframework.util.Assert;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/** Reads the key annotations of an id or map property, and of its type, into a {@link KeyLayout}. */
public final class KeyLayoutReader {

    private static final KeyPart DEFAULTS = AnnotationUtils.synthesizeAnnotation(KeyPart.class);

    private final Function<Class<?>, Object> beans;
    private final Consumer<String> faults;

    /**
     * Creates a reader.
     *
     * @param beans gives an instance of a codec or salt function
     * @param faults takes each mistake, with its remedy
     */
    public KeyLayoutReader(Function<Class<?>, Object> beans, Consumer<String> faults) {
        this.beans = beans;
        this.faults = faults;
    }

    /**
     * Returns null after reporting faults.
     *
     * @param name what a template calls a scalar key
     * @param annotations looks an annotation up on the property
     */
    public @Nullable KeyLayout read(
            String name, Class<?> type, Function<Class<? extends Annotation>, @Nullable Annotation> annotations) {
        RowKey template = find(RowKey.class, annotations, type);
        Salted salted = find(Salted.class, annotations, type);
        CompositeKey composite = type.getAnnotation(CompositeKey.class);
        KeyPart whole = (KeyPart) annotations.apply(KeyPart.class);
        try {
            for (Class<? extends Annotation> kind : List.of(RowKey.class, Salted.class, CompositeKey.class)) {
                Assert.isTrue(
                        type.isAnnotationPresent(kind) || !AnnotatedElementUtils.hasAnnotation(type, kind),
                        () -> "@%s is not inherited. Put it on %s itself."
                                .formatted(kind.getSimpleName(), type.getSimpleName()));
            }
            if (type == Composite.class) {
                Assert.isTrue(
                        template == null && salted == null && whole == null,
                        "a Composite takes no key annotations. Use a record with @CompositeKey.");
                return KeyLayout.COMPOSITE;
            }
            boolean record = type.isRecord() && whole == null;
            Assert.isTrue(
                    composite == null || (record && template == null),
                    "@CompositeKey needs a record with no @RowKey, and no @KeyPart on the property.");
            Map<String, Part> parts = record ? components(type, composite != null) : scalar(name, type, whole);
            List<String> declared = record
                    ? Arrays.stream(type.getRecordComponents())
                            .map(RecordComponent::getName)
                            .toList()
                    : List.of(name);
            String text = template != null ? template.value() : "{" + String.join("}#{", declared) + "}";
            Template parsed = Template.parse(text);
            Assert.isTrue(
                    parsed.names().size() == declared.size() && parsed.names().containsAll(declared),
                    () -> "template \"%s\" must name each of %s once.".formatted(text, declared));
            Salt salt = salted == null ? Salt.NONE : Salt.of(salted, parsed.names(), beans);
            if (parts.size() < declared.size()) {
                return null;
            }
            List<Part> ordered = parsed.names().stream().map(parts::get).toList();
            return new KeyLayout(
                    composite == null ? '"' + text + '"' : "composite " + composite.prefix() + declared,
                    type,
                    ordered,
                    record ? KeyShape.record(type, parsed.names()) : KeyShape.SCALAR,
                    composite == null
                            ? new TemplateFraming(parsed.constants(), ordered)
                            : new CompositeFraming(composite.prefix(), ordered.size()),
                    salt);
        } catch (IllegalArgumentException e) {
            faults.accept(String.valueOf(e.getMessage()));
            return null;
        }
    }

    /**
     * Joins segments that are already text, with the ambiguity check of any key. Keys of this layout are {@code
     * Object[]} of the segments. Throws IllegalArgumentException if the template cannot be parsed back.
     *
     * @param widths gives a segment's fixed length, or 0
     */
    public static KeyLayout ofSegments(Template template, ToIntFunction<String> widths) {
        List<Part> parts = template.names().stream()
                .map(name -> {
                    int width = widths.applyAsInt(name);
                    return new Part(
                            name,
                            String.class,
                            width > 0 ? TextFormats.exactly(width, TextFormats.TEXT) : TextFormats.TEXT);
                })
                .toList();
        KeyShape shape = KeyShape.of(id -> (Object[]) id, values -> values);
        return new KeyLayout(
                "segments", Object[].class, parts, shape, new TemplateFraming(template.constants(), parts), Salt.NONE);
    }

    private static <A extends Annotation> @Nullable A find(
            Class<A> kind, Function<Class<? extends Annotation>, @Nullable Annotation> annotations, Class<?> type) {
        Annotation onProperty = annotations.apply(kind);
        return onProperty != null ? kind.cast(onProperty) : type.getAnnotation(kind);
    }

    private Map<String, Part> scalar(String name, Class<?> type, @Nullable KeyPart spec) {
        Part part = part(name, type, spec, false);
        return part == null ? Map.of() : Map.of(name, part);
    }

    private Map<String, Part> components(Class<?> type, boolean composite) {
        Map<String, Part> parts = new HashMap<>();
        for (RecordComponent component : type.getRecordComponents()) {
            Field field = requireNonNull(ReflectionUtils.findField(type, component.getName()));
            Stream.of(RowKey.class, Salted.class, KeyStrategy.class)
                    .filter(field::isAnnotationPresent)
                    .forEach(misplaced ->
                            faults.accept("key part '%s': @%s describes a whole key. Put it on the @Id property."
                                    .formatted(component.getName(), misplaced.getSimpleName())));
            KeyPart spec = field.isAnnotationPresent(KeyPart.class)
                    ? field.getAnnotation(KeyPart.class)
                    : AnnotatedElementUtils.findMergedAnnotation(component.getAccessor(), KeyPart.class);
            Part part = part(component.getName(), component.getType(), spec, composite);
            if (part != null) {
                parts.put(component.getName(), part);
            }
        }
        return parts;
    }

    @SuppressWarnings("unchecked")
    private @Nullable Part part(String name, Class<?> declaredType, @Nullable KeyPart declared, boolean composite) {
        Class<?> type = ClassUtils.resolvePrimitiveIfNecessary(declaredType);
        KeyPart spec = declared == null ? DEFAULTS : declared;
        try {
            boolean custom = spec.codec() != KeyPartCodec.class;
            Assert.isTrue(
                    !(custom || composite)
                            || (spec.format() == KeyFormat.DEFAULT
                                    && spec.width() == 0
                                    && spec.pattern().isEmpty()),
                    "with a codec or @CompositeKey, only descending applies. Remove format, width and pattern.");
            Assert.isTrue(
                    spec.zone().equals(DEFAULTS.zone())
                            || (type == Instant.class && !spec.pattern().isEmpty()),
                    "a zone applies only to an Instant with a pattern. Remove it.");
            if (!custom) {
                return new Part(
                        name,
                        type,
                        composite ? CompositeFormats.of(type, spec.descending()) : TemplateFormats.of(type, spec));
            }
            Class<?> handled =
                    ResolvableType.forClass(KeyPartCodec.class, spec.codec()).resolveGeneric(0);
            Assert.isTrue(
                    handled == null || handled.isAssignableFrom(type),
                    () -> spec.codec().getSimpleName() + " is no codec for " + type.getSimpleName() + ".");
            PartFormat format = TextFormats.custom((KeyPartCodec<Object>) beans.apply(spec.codec()));
            return new Part(
                    name,
                    type,
                    composite && spec.descending()
                            ? CompositeFormats.reversedText(format)
                            : TemplateFormats.text(format, spec));
        } catch (IllegalArgumentException | DateTimeException | BeansException e) {
            faults.accept("key part '" + name + "': " + e.getMessage());
            return null;
        }
    }
}
