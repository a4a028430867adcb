package io.github.bigtableorm.test;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;

/**
 * Points every Bigtable client bean of a test's context, the application's own included, at this JVM's embedded
 * emulator. Each context has tables of its own there, which are emptied before each test method. Use it beside {@code
 * SpringBootTest}; {@link DataBigtableTest} includes it.
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
@ImportAutoConfiguration
public @interface AutoConfigureBigtableEmulator {}
