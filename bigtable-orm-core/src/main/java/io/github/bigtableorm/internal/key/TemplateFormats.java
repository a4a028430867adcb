package io.github.bigtableorm.internal.key;

import static java.util.Objects.requireNonNull;

import com.google.protobuf.ByteString;
import io.github.bigtableorm.internal.key.PartFormat.Order;
import io.github.bigtableorm.key.KeyFormat;
import io.github.bigtableorm.key.KeyPart;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.UUID;
import org.springframework.util.Assert;

/** Chooses the form of a template key's part from its type and its {@link KeyPart}. */
final class TemplateFormats {

    private static final int MILLIS_DIGITS = 13;
    private static final int LONG_DIGITS = 19;

    private TemplateFormats() {}

    /** Throws IllegalArgumentException, with the remedy, for a combination that has no form. */
    static PartFormat of(Class<?> type, KeyPart spec) {
        Assert.isTrue(spec.width() >= 0 && spec.width() <= 4096, "its width must be from 1 to 4096.");
        if (!spec.pattern().isEmpty()) {
            Assert.isTrue(
                    spec.format() == KeyFormat.DEFAULT && spec.width() == 0,
                    "a pattern decides the whole form. Remove format and width.");
            return text(TimeFormats.pattern(type, spec.pattern(), ZoneId.of(spec.zone())), spec);
        }
        int size = NumberFormats.sizeOf(type);
        if (size > 0 && (spec.format() != KeyFormat.PLAIN || spec.width() > 0)) {
            return NumberFormats.forType(number(size, spec), type);
        }
        if (type == Instant.class && spec.format() != KeyFormat.DEFAULT && spec.format() != KeyFormat.PLAIN) {
            PartFormat millis = number(Long.BYTES, spec);
            return TimeFormats.epochMillis(spec.descending() ? millis : NumberFormats.unsigned(millis));
        }
        PartFormat format = switch (spec.format()) {
            case DEFAULT -> standard(type);
            case PLAIN -> TextFormats.plain(type);
            case HEX -> TextFormats.hex(raw(type, spec));
            case BIG_ENDIAN -> raw(type, spec);
            case EPOCH_MILLIS -> throw new IllegalArgumentException("EPOCH_MILLIS needs an Instant or a long.");
        };
        return text(spec.width() > 0 ? TextFormats.exactly(spec.width(), format) : format, spec);
    }

    private static PartFormat number(int size, KeyPart spec) {
        boolean descending = spec.descending();
        int width = spec.width();
        long max = NumberFormats.max(size);
        return switch (spec.format()) {
            case DEFAULT, PLAIN -> {
                if (width > 0) {
                    yield text(NumberFormats.padded(width, 10), spec);
                }
                PartFormat sortable = NumberFormats.sortable(size);
                yield descending
                        ? sortable.via(value -> ~(Long) value, value -> ~(Long) value)
                                .ordered(Order.DESCENDING)
                        : sortable;
            }
            case EPOCH_MILLIS -> {
                Assert.isTrue(size == Long.BYTES, "EPOCH_MILLIS needs an Instant or a long.");
                Assert.isTrue(
                        !descending || width == 0 || width >= LONG_DIGITS, "descending EPOCH_MILLIS takes 19 digits.");
                yield descending
                        ? NumberFormats.subtractedFrom(max, NumberFormats.padded(Math.max(width, LONG_DIGITS), 10))
                        : NumberFormats.padded(width > 0 ? width : MILLIS_DIGITS, 10);
            }
            case HEX -> {
                if (width > 0 && width != 2 * size) {
                    yield text(NumberFormats.padded(width, 16), spec);
                }
                PartFormat hex = TextFormats.hex(NumberFormats.bigEndian(size));
                yield descending ? NumberFormats.subtractedFrom(max, hex) : hex;
            }
            case BIG_ENDIAN -> {
                Assert.isTrue(width == 0, "BIG_ENDIAN takes its width from the type. Remove the width.");
                PartFormat bytes = NumberFormats.bigEndian(size);
                yield descending ? NumberFormats.subtractedFrom(max, bytes) : bytes;
            }
        };
    }

    private static PartFormat standard(Class<?> type) {
        if (type == Instant.class) {
            return TimeFormats.INSTANT;
        } else if (type == LocalDate.class) {
            return TimeFormats.pattern(type, "uuuu-MM-dd", ZoneOffset.UTC);
        } else if (type == LocalDateTime.class) {
            return TimeFormats.pattern(type, "uuuu-MM-dd'T'HH:mm:ss.SSSSSSSSS", ZoneOffset.UTC);
        } else if (type == YearMonth.class) {
            return TimeFormats.pattern(type, "uuuu-MM", ZoneOffset.UTC);
        } else if (type == UUID.class || type == Boolean.class) {
            return TextFormats.plain(type);
        }
        PartFormat natural = TextFormats.natural(type);
        Assert.notNull(
                natural,
                () -> type.getSimpleName() + " has no default key format. Use @KeyPart(format = KeyFormat.PLAIN) for"
                        + " its toString(), or name a codec.");
        return natural;
    }

    private static PartFormat raw(Class<?> type, KeyPart spec) {
        if (type == UUID.class) {
            return TextFormats.UUID_BYTES;
        }
        Assert.isTrue(
                type == byte[].class || type == ByteString.class,
                () -> spec.format() + " needs a whole number, an Instant, a UUID or bytes.");
        return requireNonNull(TextFormats.natural(type));
    }

    /** The form, turned round if the part is descending. */
    static PartFormat text(PartFormat format, KeyPart spec) {
        if (!spec.descending()) {
            return format;
        }
        Assert.isTrue(
                format.width() > 0 && format.order() == Order.ASCENDING,
                "only a sortable part of fixed width can be descending in a template. Give it a width, or use"
                        + " @CompositeKey.");
        String alphabet = format.alphabet();
        if (alphabet == null) {
            return format.reversed(PartFormat::invert, PartFormat::invert);
        }
        boolean hex = alphabet.startsWith(NumberFormats.HEX_DIGITS);
        Assert.isTrue(alphabet.startsWith(NumberFormats.DIGITS), "its text cannot be descending. Use @CompositeKey.");
        return NumberFormats.withDigitsReversed(format, hex ? NumberFormats.HEX_DIGITS : NumberFormats.DIGITS);
    }
}
