package io.github.bigtableorm.test;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.test.autoconfigure.OverrideAutoConfiguration;
import org.springframework.boot.test.context.filter.annotation.TypeExcludeFilters;
import org.springframework.context.annotation.ComponentScan.Filter;
import org.springframework.core.annotation.AliasFor;
import org.springframework.test.context.BootstrapWith;
import org.springframework.test.context.junit.jupiter.SpringExtension;

/**
 * A test of repositories and nothing else, on {@link AutoConfigureBigtableEmulator the embedded emulator}. Of the
 * application's components it loads only those that take part in mapping: patches, codecs, salt functions, entity
 * callbacks, auditors, and the customizers of JSON and of the engine.
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
@BootstrapWith(DataBigtableTestContextBootstrapper.class)
@ExtendWith(SpringExtension.class)
@OverrideAutoConfiguration(enabled = false)
@TypeExcludeFilters(DataBigtableTypeExcludeFilter.class)
@AutoConfigureBigtableEmulator
@ImportAutoConfiguration
public @interface DataBigtableTest {

    /** Properties for the test, as {@code key=value}. */
    String[] properties() default {};

    /** Whether the components that take part in mapping are loaded. */
    boolean useDefaultFilters() default true;

    /** Further components to load. */
    Filter[] includeFilters() default {};

    /** Components to leave out. */
    Filter[] excludeFilters() default {};

    /** Auto-configuration to leave out. */
    @AliasFor(annotation = ImportAutoConfiguration.class, attribute = "exclude")
    Class<?>[] excludeAutoConfiguration() default {};
}
