package io.github.bigtableorm.autoconfigure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.google.api.gax.core.FixedCredentialsProvider;
import com.google.api.gax.core.GoogleCredentialsProvider;
import com.google.api.gax.core.NoCredentialsProvider;
import com.google.auth.oauth2.ServiceAccountCredentials;
import com.google.cloud.bigtable.admin.v2.BigtableTableAdminSettings;
import com.google.cloud.bigtable.admin.v2.stub.BigtableTableAdminStubSettings;
import com.google.cloud.bigtable.data.v2.BigtableDataSettings;
import com.google.cloud.bigtable.data.v2.stub.EnhancedBigtableStubSettings;
import com.google.common.base.Throwables;
import io.github.bigtableorm.autoconfigure.internal.BigtableClientSettings;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPairGenerator;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.LazyInitializationBeanFactoryPostProcessor;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.diagnostics.FailureAnalysis;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.SystemEnvironmentPropertySource;

/** Settings for a real instance are only inspected: every bean is lazy here, and none of these tests asks for a client. */
class ConnectionSettingsTest {

    private final ApplicationContextRunner lazy = new ApplicationContextRunner()
            .withConfiguration(AutoConfigurations.of(BigtableClientAutoConfiguration.class))
            .withInitializer(
                    context -> context.addBeanFactoryPostProcessor(new LazyInitializationBeanFactoryPostProcessor()));
    private final ApplicationContextRunner real =
            lazy.withPropertyValues("bigtable.project-id=p", "bigtable.instance-id=i");

    @Test
    void aRealInstanceGetsItsNamesAndDeadlinesOfSeconds() {
        real.withPropertyValues("bigtable.app-profile-id=single", "bigtable.scan-timeout=45")
                .run(context -> {
                    BigtableDataSettings settings = context.getBean(BigtableDataSettings.class);
                    EnhancedBigtableStubSettings stub = settings.getStubSettings();
                    assertThat(List.of(settings.getProjectId(), settings.getInstanceId(), settings.getAppProfileId()))
                            .containsExactly("p", "i", "single");
                    assertThat(stub.getEndpoint()).isEqualTo("bigtable.googleapis.com:443");
                    assertThat(stub.getCredentialsProvider()).isInstanceOf(GoogleCredentialsProvider.class);
                    assertThat(Stream.of(
                                    stub.readRowSettings(), stub.mutateRowSettings(), stub.checkAndMutateRowSettings()))
                            .allSatisfy(
                                    call -> assertThat(call.getRetrySettings().getTotalTimeoutDuration())
                                            .hasSeconds(10));
                    assertThat(stub.bulkMutateRowsSettings().getRetrySettings().getTotalTimeoutDuration())
                            .hasMinutes(2);
                    assertThat(stub.sampleRowKeysSettings().getRetrySettings().getTotalTimeoutDuration())
                            .hasSeconds(45);
                    assertThat(stub.readRowsSettings().getWaitTimeoutDuration()).hasSeconds(45);

                    BigtableTableAdminStubSettings admin = admin(context).getStubSettings();
                    assertThat(admin.getEndpoint()).isEqualTo("bigtableadmin.googleapis.com:443");
                    assertThat(Stream.of(
                                    admin.getTableSettings(),
                                    admin.createTableSettings(),
                                    admin.modifyColumnFamiliesSettings()))
                            .allSatisfy(
                                    call -> assertThat(call.getRetrySettings().getTotalTimeoutDuration())
                                            .hasSeconds(30));
                });
    }

    @Test
    void aKeyComesFromAFileOrFromBase64(@TempDir Path directory) throws Exception {
        KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
        generator.initialize(1024);
        String json = """
                {"type": "service_account", "client_id": "1", "client_email": "app@p.invalid", "private_key_id": "1",
                 "private_key": "-----BEGIN PRIVATE KEY-----\\n%s\\n-----END PRIVATE KEY-----\\n"}
                """.formatted(Base64.getEncoder()
                .encodeToString(generator.generateKeyPair().getPrivate().getEncoded()));
        Path file = Files.writeString(directory.resolve("key.json"), json);
        for (String property : List.of("location=" + file.toUri(), "encoded-key=" + base64(json))) {
            real.withPropertyValues("bigtable.credentials." + property)
                    .run(context -> assertThat(List.of(
                                    context.getBean(BigtableDataSettings.class)
                                            .getStubSettings()
                                            .getCredentialsProvider(),
                                    admin(context).getCredentialsProvider()))
                            .allSatisfy(provider -> assertThat(provider)
                                    .isInstanceOfSatisfying(
                                            FixedCredentialsProvider.class,
                                            fixed -> assertThat(((ServiceAccountCredentials) fixed.getCredentials())
                                                            .getClientEmail())
                                                    .isEqualTo("app@p.invalid"))));
        }
    }

    @Test
    void aBadKeyIsReportedWithoutItsContent() {
        real.withPropertyValues("bigtable.credentials.encoded-key=" + base64("{\"private_key\": hunter2}"))
                .run(context -> {
                    Throwable failure = catchThrowable(() -> context.getBean(BigtableDataSettings.class));
                    assertThat(Throwables.getStackTraceAsString(failure))
                            .contains("encoded-key is not a service account key")
                            .doesNotContain("hunter2");
                });
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            other=1 | Set bigtable.project-id and bigtable.instance-id.
            bigtable.project-id=p | Set bigtable.instance-id.
            bigtable.emulator.host=localhost | is not a host and a port
            bigtable.emulator.host=localhost:http | is not a host and a port
            bigtable.project-id=p bigtable.instance-id=i bigtable.credentials.location=classpath:absent.json | cannot be opened
            bigtable.project-id=p bigtable.instance-id=i bigtable.credentials.location=a bigtable.credentials.encoded-key=b | Remove one
            """)
    void badSettingsAreExplained(String properties, String explanation) {
        lazy.withPropertyValues(properties.split(" ", -1)).run(context -> {
            FailureAnalysis analysis = new BigtableFailureAnalyzer()
                    .analyze(catchThrowable(() -> context.getBean(BigtableDataSettings.class)));
            assertThat(analysis.getDescription() + analysis.getAction()).contains(explanation);
        });
    }

    @Test
    void theEnvironmentVariableNamesAnEmulatorThatGetsNoCredentials() {
        lazy.withPropertyValues("bigtable.credentials.location=classpath:absent.json")
                .withInitializer(context -> context.getEnvironment()
                        .getPropertySources()
                        .addFirst(new SystemEnvironmentPropertySource(
                                "systemEnvironment", Map.of("BIGTABLE_EMULATOR_HOST", "[::1]:8086"))))
                .run(context -> {
                    EnhancedBigtableStubSettings stub =
                            context.getBean(BigtableDataSettings.class).getStubSettings();
                    assertThat(stub.getEndpoint()).isEqualTo("[::1]:8086");
                    assertThat(stub.getCredentialsProvider()).isInstanceOf(NoCredentialsProvider.class);
                    assertThat(admin(context).getStubSettings().getEndpoint()).isEqualTo("[::1]:8086");
                });
    }

    @Test
    void connectionDetailsReplaceThePropertiesAndCustomizersComeLast() {
        real.withUserConfiguration(Vault.class).run(context -> {
            BigtableDataSettings settings = context.getBean(BigtableDataSettings.class);
            assertThat(List.of(settings.getProjectId(), settings.getInstanceId(), settings.getAppProfileId()))
                    .containsExactly("from-vault", "main", "batch");
        });
    }

    @Configuration(proxyBeanMethods = false)
    static class Vault {

        record Details(String getProjectId, String getInstanceId) implements BigtableConnectionDetails {}

        @Bean
        BigtableConnectionDetails details() {
            return new Details("from-vault", "main");
        }

        @Bean
        BigtableDataSettingsCustomizer batchProfile() {
            return settings -> settings.setAppProfileId("batch");
        }
    }

    private static BigtableTableAdminSettings admin(ApplicationContext context) throws IOException {
        return new BigtableClientSettings(
                        context.getBean(BigtableConnectionDetails.class), context.getBean(BigtableProperties.class))
                .admin()
                .build();
    }

    private static String base64(String text) {
        return Base64.getEncoder().encodeToString(text.getBytes(StandardCharsets.UTF_8));
    }
}
