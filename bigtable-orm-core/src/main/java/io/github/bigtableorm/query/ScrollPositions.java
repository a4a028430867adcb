package io.github.bigtableorm.query;

import com.google.common.hash.Hashing;
import com.google.common.io.BaseEncoding;
import com.google.common.primitives.Bytes;
import com.google.protobuf.ByteString;
import io.github.bigtableorm.internal.bytes.KeyText;
import io.github.bigtableorm.internal.model.ServiceLimits;
import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.InvalidDataAccessApiUsageException;
import org.springframework.data.domain.KeysetScrollPosition;
import org.springframework.data.domain.ScrollPosition;
import org.springframework.data.domain.Window;

/**
 * Scroll positions as opaque strings that are safe in a URL. A position holds a row key, readable by whoever has the
 * string. It needs no signature, as it can only narrow the query that it is used with.
 */
public final class ScrollPositions {

    private static final String ROW_KEY = "rowKey";
    private static final int CHECKSUM_BYTES = Integer.BYTES;
    private static final int MAX_LENGTH = 2 * ServiceLimits.KEY_BYTES;
    private static final BaseEncoding TEXT = BaseEncoding.base64Url().omitPadding();
    private static final int BACKWARD = 1;
    private static final int HAS_KEY = 2;

    private ScrollPositions() {}

    /** The string for a position from {@link Window#positionAt}. */
    public static String encode(ScrollPosition position) {
        ByteString key = keyOf(position);
        int flags = (((KeysetScrollPosition) position).scrollsBackward() ? BACKWARD : 0) | (key != null ? HAS_KEY : 0);
        byte[] body = Bytes.concat(new byte[] {(byte) flags}, key == null ? new byte[0] : key.toByteArray());
        return TEXT.encode(Bytes.concat(body, checksum(body)));
    }

    /**
     * The position that {@link #encode} gave this string for, or the start if it is null or empty.
     *
     * @throws InvalidDataAccessApiUsageException if it is garbled
     */
    public static KeysetScrollPosition decode(@Nullable String text) {
        if (text == null || text.isEmpty()) {
            return ScrollPosition.keyset();
        }
        byte[] bytes = text.length() <= MAX_LENGTH && TEXT.canDecode(text) ? TEXT.decode(text) : new byte[0];
        byte[] body = Arrays.copyOf(bytes, Math.max(0, bytes.length - CHECKSUM_BYTES));
        if (body.length == 0 || !TEXT.encode(Bytes.concat(body, checksum(body))).equals(text)) {
            throw new InvalidDataAccessApiUsageException(
                    "The scroll position " + KeyText.quote(text) + " is garbled. Pass"
                            + " it on exactly as it was given, or leave it out to start from the beginning.");
        }
        KeysetScrollPosition position =
                (body[0] & HAS_KEY) == 0 ? ScrollPosition.keyset() : at(ByteString.copyFrom(body, 1, body.length - 1));
        return (body[0] & BACKWARD) == 0 ? position : position.backward();
    }

    private static byte[] checksum(byte[] body) {
        return Hashing.crc32c().hashBytes(body).asBytes();
    }

    /** The position of the row with this unsalted key. */
    public static KeysetScrollPosition at(ByteString unsaltedKey) {
        return ScrollPosition.forward(Map.of(ROW_KEY, TEXT.encode(unsaltedKey.toByteArray())));
    }

    /** The unsalted key of a position, or null for the start. */
    public static @Nullable ByteString keyOf(ScrollPosition position) {
        if (!(position instanceof KeysetScrollPosition keyset)) {
            throw new InvalidDataAccessApiUsageException("Bigtable cannot skip to an offset. Start with"
                    + " ScrollPosition.keyset(), and go on from the window's own positions.");
        } else if (keyset.isInitial()) {
            return null;
        } else if (keyset.getKeys().get(ROW_KEY) instanceof String key && TEXT.canDecode(key)) {
            return ByteString.copyFrom(TEXT.decode(key));
        }
        throw new InvalidDataAccessApiUsageException(
                "The scroll position is garbled or comes from another store. Use one from Window.positionAt.");
    }
}
