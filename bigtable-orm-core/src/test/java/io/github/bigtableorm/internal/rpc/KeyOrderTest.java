package io.github.bigtableorm.internal.rpc;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class KeyOrderTest {

    @Test
    void itAgreesWithTheOrderOfUnsignedBytes() {
        Random random = new Random(1);
        byte[] alphabet = {0, 0, 0, 0, 1, 127, -128, -1};
        for (int round = 0; round < 500; round++) {
            ByteString shared = ByteString.copyFromUtf8("k".repeat(random.nextInt(3)));
            List<ByteString> keys = new ArrayList<>();
            for (int count = random.nextInt(60); count > 0; count--) {
                byte[] rest = new byte[random.nextInt(14)];
                int letters = round % 2 == 0 ? alphabet.length : 5;
                for (int i = 0; i < rest.length; i++) {
                    rest[i] = alphabet[random.nextInt(letters)];
                }
                keys.add(shared.concat(ByteString.copyFrom(rest)));
            }

            assertThat(KeyOrder.sorted(keys, key -> key))
                    .isEqualTo(keys.stream()
                            .sorted(ByteString.unsignedLexicographicalComparator())
                            .toList());
        }
    }
}
