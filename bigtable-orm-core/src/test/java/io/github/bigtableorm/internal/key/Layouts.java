package io.github.bigtableorm.internal.key;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.springframework.beans.BeanUtils;

/** Key layouts straight from annotated types. */
final class Layouts {

    private Layouts() {}

    static KeyLayout of(Class<?> type) {
        List<String> faults = new ArrayList<>();
        KeyLayout layout = new KeyLayoutReader(BeanUtils::instantiateClass, faults::add).read("id", type, kind -> null);
        assertThat(faults).isEmpty();
        return layout;
    }

    static ByteString bytes(Object key) {
        KeyLayout layout = of(key.getClass());
        return layout.encode(layout.normalize(key));
    }

    static String text(Object key) {
        return bytes(key).toStringUtf8();
    }

    static String hex(Object key) {
        return HexFormat.of().formatHex(bytes(key).toByteArray());
    }
}
