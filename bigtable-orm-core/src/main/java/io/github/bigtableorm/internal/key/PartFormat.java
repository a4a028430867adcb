package io.github.bigtableorm.internal.key;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.Comparator;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The stored form of one part. Both functions throw a runtime exception for what they cannot handle.
 *
 * @param decoder null if values cannot be read back
 * @param width the length of every encoded value, or 0 if it varies
 * @param alphabet every character that can occur, or null if a value may hold any byte
 * @param truncates whether decoding may give a less precise value than was encoded
 */
record PartFormat(
        Function<Object, byte[]> encoder,
        @Nullable Function<byte[], Object> decoder,
        int width,
        @Nullable String alphabet,
        Order order,
        boolean truncates,
        Comparator<Object> comparator) {

    /** How the order of the bytes relates to that of the values. */
    enum Order {
        ASCENDING,
        DESCENDING,
        /** Ascending, but negative numbers come after the others. */
        TWOS_COMPLEMENT,
        NONE
    }

    static PartFormat of(
            Function<Object, byte[]> encoder,
            @Nullable Function<byte[], Object> decoder,
            int width,
            @Nullable String alphabet,
            Order order) {
        return new PartFormat(encoder, decoder, width, alphabet, order, false, ValueOrder::compare);
    }

    /** This form for another type, by way of a conversion that keeps order. */
    PartFormat via(UnaryOperator<Object> toStored, UnaryOperator<Object> fromStored) {
        return new PartFormat(
                encoder.compose(toStored),
                requireNonNull(decoder).andThen(fromStored),
                width,
                alphabet,
                order,
                truncates,
                comparator);
    }

    /** This form with its order turned round by a byte mapping, of which the second function is the inverse. */
    PartFormat reversed(UnaryOperator<byte[]> mapping, UnaryOperator<byte[]> inverse) {
        return new PartFormat(
                encoder.andThen(mapping),
                requireNonNull(decoder).compose(inverse),
                width,
                alphabet,
                order == Order.ASCENDING ? Order.DESCENDING : Order.NONE,
                truncates,
                comparator);
    }

    PartFormat ordered(Order newOrder) {
        return new PartFormat(encoder, decoder, width, alphabet, newOrder, truncates, comparator);
    }

    PartFormat truncating() {
        return new PartFormat(encoder, decoder, width, alphabet, order, true, comparator);
    }

    /** For types whose order is defined by this form and by nothing else. */
    PartFormat comparedAsStored() {
        return new PartFormat(
                encoder,
                decoder,
                width,
                alphabet,
                order,
                truncates,
                Comparator.comparing(encoder, Arrays::compareUnsigned));
    }

    boolean isFreeText() {
        return width == 0 && alphabet == null;
    }

    static byte[] invert(byte[] bytes) {
        byte[] inverted = new byte[bytes.length];
        for (int i = 0; i < bytes.length; i++) {
            inverted[i] = (byte) ~bytes[i];
        }
        return inverted;
    }
}
