package io.github.bigtableorm.internal.model;

import com.google.protobuf.ByteString;
import io.github.bigtableorm.internal.bytes.KeyText;
import io.github.bigtableorm.internal.codec.CellCodecs;
import io.github.bigtableorm.internal.key.KeyLayout;
import io.github.bigtableorm.mapping.EntityLayout;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.InvalidDataAccessApiUsageException;
import org.springframework.util.Assert;

/**
 * All that is known about how one entity is stored: its table, key, columns, families and patches.
 *
 * @param <T> the entity
 */
public final class EntityModel<T> implements EntityLayout<T> {

    private final Class<T> type;
    private final String table;
    private final Identity identity;
    private final ColumnLayout columns;
    private final PatchChain patches;
    private final EntityAccess<T> access;
    private final CellCodecs codecs;
    private final boolean appendOnly;
    private volatile boolean sharesRows;
    private volatile boolean declared;

    /** The id property: its position, its name, its stored form, and what fills it if it is null. */
    record Identity(
            int index, String name, KeyLayout key, @Nullable IdGenerator generator) {}

    EntityModel(
            Class<T> type,
            String table,
            Identity identity,
            ColumnLayout columns,
            PatchChain patches,
            EntityAccess<T> access,
            CellCodecs codecs,
            boolean appendOnly) {
        this.appendOnly = appendOnly;
        this.type = type;
        this.table = table;
        this.identity = identity;
        this.columns = columns;
        this.patches = patches;
        this.access = access;
        this.codecs = codecs;
    }

    public static <T> EntityModel<T> of(EntityLayout<T> layout) {
        return (EntityModel<T>) layout;
    }

    @Override
    public Class<T> type() {
        return type;
    }

    @Override
    public String name() {
        return type.getSimpleName();
    }

    /** The declared one. A call may work on another. */
    @Override
    public String table() {
        return table;
    }

    @Override
    public String keyFormat() {
        return identity.key.toString();
    }

    @Override
    public List<Slot> properties() {
        return columns.slots();
    }

    @Override
    public int formatVersion() {
        return patches.current();
    }

    public KeyLayout key() {
        return identity.key;
    }

    public String idName() {
        return identity.name;
    }

    /** The id's position among the properties. */
    public int idIndex() {
        return identity.index;
    }

    public ColumnLayout columns() {
        return columns;
    }

    public PatchChain patches() {
        return patches;
    }

    public EntityAccess<T> access() {
        return access;
    }

    public CellCodecs codecs() {
        return codecs;
    }

    @Override
    public boolean sharesRows() {
        return sharesRows;
    }

    /**
     * Whether a cell in the marker column shows that the entity exists. An entity that has gained a JSON column still
     * has old markers, but in a shared row they may be another's.
     */
    public boolean ownsMarker() {
        return !sharesRows || columns.placeholder().equals(columns.marker());
    }

    /**
     * Whether its rows are known to hold no other entity, so that a delete may take all of one. That takes a context which
     * was told all entities: one that meets them as they are used cannot know which will come.
     */
    public boolean ownsRows() {
        return declared && !sharesRows;
    }

    @Override
    public boolean isAppendOnly() {
        return appendOnly;
    }

    public void markDeclared() {
        declared = true;
    }

    public void markSharesRows() {
        sharesRows = true;
    }

    @Override
    public ByteString rowKey(Object id) {
        Assert.notNull(id, "The id must not be null");
        ByteString key = identity.key.encode(identity.key.normalize(id));
        if (key.isEmpty() || key.size() > ServiceLimits.KEY_BYTES) {
            throw new InvalidDataAccessApiUsageException(
                    "The row key %s of a %s has %d bytes, but Bigtable allows from 1 byte to 4 KiB. Use another id."
                            .formatted(KeyText.quote(key), name(), key.size()));
        }
        return key;
    }

    @Override
    public Object idOf(T entity) {
        Object id = access.get(entity, identity.index);
        IdGenerator generator = identity.generator;
        if (id == null && generator != null && !generator.isDeterministic()) {
            throw new InvalidDataAccessApiUsageException(
                    ("The id of this %s is null, and its @KeyStrategy has a time or"
                                    + " a UUID, so only saving decides it. Use the entity that save returns.")
                            .formatted(name()));
        }
        return id != null ? identity.key.normalize(id) : generateId(entity);
    }

    /** A new id for an entity that has none. */
    public Object generateId(T entity) {
        if (identity.generator == null) {
            throw new InvalidDataAccessApiUsageException(
                    "The id '%s' of this %s is null. Set it, or give it a @KeyStrategy."
                            .formatted(identity.name, name()));
        }
        return identity.generator.generate(table, access.read(entity));
    }

    /** The slot of a property, named as the user named it. */
    public Slot slot(String property) {
        Slot slot = columns.slot(property);
        if (slot == null) {
            throw new InvalidDataAccessApiUsageException("%s has no column property %s. It has %s.%s"
                    .formatted(
                            name(),
                            KeyText.quote(property),
                            columns.slots().stream().map(Slot::name).toList(),
                            hasKeyPart(property) ? " The key's part is '%s.%s'.".formatted(idName(), property) : ""));
        }
        return slot;
    }

    /** Refuses something that gets ids from row keys, if they cannot be had. */
    public void requireParseableKey(String subject) {
        if (!key().isParseable()) {
            throw new InvalidDataAccessApiUsageException(
                    ("%s must read ids back from row keys, but a part of the key %s of"
                                    + " %s cannot be parsed. Give its type a static valueOf(String), or name a @KeyPart codec.")
                            .formatted(subject, key(), name()));
        }
    }

    /** Whether the id is a record with a part of this name. */
    public boolean hasKeyPart(String name) {
        return !key().isScalar()
                && key().parts().stream().anyMatch(part -> part.name().equals(name));
    }

    @Override
    public String toString() {
        return name() + " in table '" + table + "' under " + identity.key;
    }
}
