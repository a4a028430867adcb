package io.github.bigtableorm.repository.support;

import java.lang.reflect.Method;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.core.ResolvableType;
import org.springframework.data.domain.OffsetScrollPosition;
import org.springframework.data.domain.Pageable;
import org.springframework.data.domain.Slice;
import org.springframework.data.domain.Window;
import org.springframework.util.Assert;
import org.springframework.util.ClassUtils;
import org.springframework.util.ObjectUtils;

/**
 * What a finder's return type asks for.
 *
 * @param type of one result
 */
record FinderResult(Face face, Shape shape, Class<?> type) {

    enum Face {
        BLOCKING,
        FUTURE,
        MONO,
        FLUX
    }

    enum Shape {
        ONE,
        OPTIONAL,
        LIST,
        SET,
        STREAM,
        WINDOW
    }

    /** Throws IllegalArgumentException, with the alternative, for what Bigtable cannot give. */
    static FinderResult of(Method method, Class<?> repository) {
        ResolvableType declared = ResolvableType.forMethodReturnType(method, repository);
        // By name, as Reactor may not be there.
        Face face = switch (declared.toClass().getName()) {
            case "java.util.concurrent.CompletableFuture",
                    "java.util.concurrent.CompletionStage",
                    "java.util.concurrent.Future" -> Face.FUTURE;
            case "reactor.core.publisher.Mono" -> Face.MONO;
            case "reactor.core.publisher.Flux", "org.reactivestreams.Publisher" -> Face.FLUX;
            default -> Face.BLOCKING;
        };
        ResolvableType value = face == Face.BLOCKING ? declared : declared.getGeneric(0);
        Class<?> raw = value.toClass();
        Assert.isTrue(
                !Slice.class.isAssignableFrom(raw)
                        && !ObjectUtils.containsElement(method.getParameterTypes(), Pageable.class),
                "Bigtable can neither skip to an offset nor count pages cheaply, so Page, Slice and Pageable are not"
                        + " supported. Return a Window, and take a ScrollPosition and a Limit.");
        Assert.isTrue(
                !ObjectUtils.containsElement(method.getParameterTypes(), OffsetScrollPosition.class),
                "Bigtable cannot skip to an offset. Take a ScrollPosition, and start with ScrollPosition.keyset().");
        if (face == Face.FLUX) {
            return new FinderResult(face, Shape.STREAM, raw);
        } else if (raw == Stream.class) {
            Assert.isTrue(
                    face == Face.BLOCKING,
                    "A Stream blocks as it is read. Return the Stream itself, a Flux, or a future of a List.");
            return new FinderResult(face, Shape.STREAM, value.getGeneric(0).toClass());
        } else if (raw == Optional.class || raw == Window.class) {
            return new FinderResult(
                    face,
                    raw == Window.class ? Shape.WINDOW : Shape.OPTIONAL,
                    value.getGeneric(0).toClass());
        } else if (Iterable.class.isAssignableFrom(raw)) {
            Assert.isTrue(
                    face == Face.BLOCKING || raw == Set.class || raw.isAssignableFrom(List.class),
                    () -> "It cannot give a " + raw.getSimpleName() + " asynchronously. Use a List or a Set.");
            return new FinderResult(
                    face,
                    raw == Set.class ? Shape.SET : Shape.LIST,
                    value.as(Iterable.class).getGeneric(0).toClass());
        }
        return new FinderResult(
                face, Shape.ONE, raw == void.class ? Void.class : ClassUtils.resolvePrimitiveIfNecessary(raw));
    }

    boolean isOneOf(Class<?>... types) {
        return shape == Shape.ONE && ObjectUtils.containsElement(types, type);
    }
}
