package io.github.bigtableorm.autoconfigure;

import com.google.api.gax.core.CredentialsProvider;
import com.google.api.gax.core.FixedCredentialsProvider;
import com.google.auth.oauth2.ServiceAccountCredentials;
import io.github.bigtableorm.autoconfigure.internal.BigtableSettingsException;
import java.io.ByteArrayInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;
import java.util.Base64;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.InputStreamSource;
import org.springframework.core.io.Resource;
import org.springframework.util.ClassUtils;
import org.springframework.util.StringUtils;

/**
 * The connection that the properties describe. Missing ones fail only when they are asked for, since an application
 * with a client of its own needs none. No bean condition depends on them, so they may change after an AOT build.
 */
final class PropertiesConnectionDetails implements BigtableConnectionDetails, AutoCloseable {

    private static final String EMULATOR_CLASS = "com.google.cloud.bigtable.emulator.core.EmulatorController";
    private static final String EMULATOR_NAME = "emulator";
    private static final String SCOPE = "https://www.googleapis.com/auth/cloud-platform";

    private final BigtableProperties properties;
    private final @Nullable EmbeddedEmulator embedded;

    PropertiesConnectionDetails(BigtableProperties properties, @Nullable ClassLoader classLoader) {
        this.properties = properties;
        boolean embeds = properties.emulator().embedded()
                && !StringUtils.hasText(properties.emulator().host());
        if (embeds && !ClassUtils.isPresent(EMULATOR_CLASS, classLoader)) {
            throw new BigtableSettingsException(
                    "bigtable.emulator.embedded is true, but the emulator is not on the class path.",
                    "Add the dependency com.google.cloud:google-cloud-bigtable-emulator-core, or set"
                            + " bigtable.emulator.host to an emulator that is running.",
                    null);
        }
        this.embedded = embeds ? EmbeddedEmulator.start() : null;
    }

    @Override
    public String getProjectId() {
        return required(properties.projectId());
    }

    @Override
    public String getInstanceId() {
        return required(properties.instanceId());
    }

    private String required(@Nullable String value) {
        if (StringUtils.hasText(value)) {
            return value;
        } else if (getEmulatorHost() != null) {
            return EMULATOR_NAME;
        }
        StringJoiner missing = new StringJoiner(" and ");
        if (!StringUtils.hasText(properties.projectId())) {
            missing.add("bigtable.project-id");
        }
        if (!StringUtils.hasText(properties.instanceId())) {
            missing.add("bigtable.instance-id");
        }
        throw new BigtableSettingsException(
                "No Bigtable instance is configured.",
                "Set " + missing + ". For an emulator, set bigtable.emulator.host or bigtable.emulator.embedded=true.",
                null);
    }

    @Override
    public @Nullable String getAppProfileId() {
        return properties.appProfileId();
    }

    @Override
    public @Nullable String getEmulatorHost() {
        String host = embedded != null ? embedded.host() : properties.emulator().host();
        return StringUtils.hasText(host) ? host : null;
    }

    @Override
    public @Nullable EmbeddedEmulator getEmbeddedEmulator() {
        return embedded;
    }

    @Override
    public @Nullable CredentialsProvider getCredentialsProvider() {
        Resource location = properties.credentials().location();
        String encoded = properties.credentials().encodedKey();
        if (!StringUtils.hasText(encoded)) {
            return location == null ? null : read("location (" + location.getDescription() + ")", location);
        } else if (location != null) {
            throw new BigtableSettingsException(
                    "Both bigtable.credentials.location and bigtable.credentials.encoded-key are set.",
                    "Remove one of them.",
                    null);
        }
        return read(
                "encoded-key",
                () -> new ByteArrayInputStream(Base64.getMimeDecoder().decode(encoded)));
    }

    private static CredentialsProvider read(String property, InputStreamSource key) {
        try (InputStream json = key.getInputStream()) {
            return FixedCredentialsProvider.create(
                    ServiceAccountCredentials.fromStream(json).createScoped(SCOPE));
        } catch (IOException | IllegalArgumentException e) {
            // A parser's message can quote the key, so neither it nor the cause is passed on.
            throw new BigtableSettingsException(
                    "bigtable.credentials." + property
                            + (e instanceof FileNotFoundException || e instanceof NoSuchFileException
                                    ? " cannot be opened."
                                    : " is not a service account key in JSON."),
                    "Correct it, or remove it to use Application Default Credentials.",
                    null);
        }
    }

    @Override
    public void close() {
        if (embedded != null) {
            embedded.close();
        }
    }
}
