package io.github.bigtableorm.mapping;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import io.github.bigtableorm.internal.model.VersionSource;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/**
 * One version of a column: a value and its time, in milliseconds. Equality is by value alone, so an entity is equal
 * before and after a save stamps it. As with Optional, a property of this type is never null after a read.
 *
 * @param <T> the value's type
 */
public final class Versioned<T> {

    private static final Versioned<?> EMPTY = new Versioned<>(null, null, VersionSource.GIVEN);
    private static final Instant LATEST = Instant.ofEpochMilli(Long.MAX_VALUE / 1000 - 1);

    static {
        VersionSource.openWith(new VersionSource.Access() {
            @Override
            public VersionSource sourceOf(Versioned<?> version) {
                return version.source;
            }

            @Override
            public Versioned<Object> create(@Nullable Object value, Instant timestamp, VersionSource source) {
                return new Versioned<>(value, timestamp, source);
            }
        });
    }

    private final @Nullable T value;
    private final @Nullable Instant timestamp;
    private final VersionSource source;

    private Versioned(@Nullable T value, @Nullable Instant timestamp, VersionSource source) {
        this.value = value;
        this.timestamp = timestamp;
        this.source = source;
    }

    /** A new version, stamped when it is saved. */
    public static <T> Versioned<T> of(T value) {
        Assert.notNull(value, "A version needs a value. To clear the column, save null in place of the Versioned");
        return new Versioned<>(value, null, VersionSource.GIVEN);
    }

    /**
     * The version at the given time, rounded down to the millisecond. A null value marks the column as cleared from
     * then on.
     */
    public static <T> Versioned<T> of(@Nullable T value, Instant timestamp) {
        Assert.isTrue(
                !timestamp.isBefore(Instant.EPOCH) && !timestamp.isAfter(LATEST),
                () -> "Bigtable has no timestamp for " + timestamp + ". Use a time from 1970 on, or keep the time in a"
                        + " column of its own");
        return new Versioned<>(value, timestamp.truncatedTo(ChronoUnit.MILLIS), VersionSource.GIVEN);
    }

    /** No value. Saving it writes nothing. */
    @SuppressWarnings("unchecked")
    public static <T> Versioned<T> empty() {
        return (Versioned<T>) EMPTY;
    }

    @JsonCreator
    static <T> Versioned<T> fromJson(
            @JsonProperty("value") @Nullable T value, @JsonProperty("timestamp") @Nullable Instant timestamp) {
        if (timestamp != null) {
            return new Versioned<>(value, of(value, timestamp).timestamp, VersionSource.JSON);
        }
        return value == null ? empty() : of(value);
    }

    /** Null if there is none, or if this version cleared the column. */
    @JsonProperty("value")
    public @Nullable T value() {
        return value;
    }

    /** Null until the version is saved, unless it was given. */
    @JsonProperty("timestamp")
    public @Nullable Instant timestamp() {
        return timestamp;
    }

    @JsonIgnore
    public boolean isEmpty() {
        return value == null;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Versioned<?> that && Objects.deepEquals(value, that.value);
    }

    @Override
    public int hashCode() {
        return Arrays.deepHashCode(new Object[] {value});
    }

    @Override
    public String toString() {
        return "Versioned[" + (value == null ? "empty" : value) + (timestamp == null ? "" : " at " + timestamp) + "]";
    }
}
