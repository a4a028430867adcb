package io.github.bigtableorm.internal.bytes;

import com.google.protobuf.ByteString;
import com.google.protobuf.TextFormat;

/** Shows keys and qualifiers in messages: on one line, of bounded length, and with no byte that a log would act on. */
public final class KeyText {

    private static final int MAX_SHOWN = 200;

    private KeyText() {}

    public static String quote(ByteString bytes) {
        ByteString shown = bytes.substring(0, Math.min(bytes.size(), MAX_SHOWN));
        return "'" + TextFormat.escapeBytes(shown) + (shown.size() < bytes.size() ? "...'" : "'");
    }

    public static String quote(String text) {
        return quote(ByteString.copyFromUtf8(text));
    }
}
