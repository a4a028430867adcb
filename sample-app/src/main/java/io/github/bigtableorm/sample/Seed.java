package io.github.bigtableorm.sample;

import io.github.bigtableorm.autoconfigure.BigtableConnectionDetails;
import io.github.bigtableorm.transfer.JsonLines;
import java.io.IOException;
import java.io.InputStream;
import org.springframework.beans.factory.InitializingBean;
import org.springframework.core.io.ClassPathResource;
import org.springframework.stereotype.Component;

/** Fills the embedded emulator before the first request. Any other instance is left as it is. */
@Component
class Seed implements InitializingBean {

    private final BigtableConnectionDetails connection;
    private final JsonLines jsonLines;

    Seed(BigtableConnectionDetails connection, JsonLines jsonLines) {
        this.connection = connection;
        this.jsonLines = jsonLines;
    }

    @Override
    public void afterPropertiesSet() throws IOException {
        if (connection.getEmbeddedEmulator() != null) {
            load("seed/devices.jsonl", Device.class);
            load("seed/readings.jsonl", Reading.class);
        }
    }

    private void load(String path, Class<?> entity) throws IOException {
        try (InputStream records = new ClassPathResource(path).getInputStream()) {
            jsonLines.importFrom(records, path, entity);
        }
    }
}
