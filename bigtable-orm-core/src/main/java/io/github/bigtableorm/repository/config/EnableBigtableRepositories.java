package io.github.bigtableorm.repository.config;

import io.github.bigtableorm.repository.support.BigtableRepositoryFactoryBean;
import io.github.bigtableorm.template.BigtableTemplate;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.springframework.beans.factory.support.BeanNameGenerator;
import org.springframework.context.annotation.ComponentScan.Filter;
import org.springframework.context.annotation.Import;
import org.springframework.data.repository.config.BootstrapMode;
import org.springframework.data.repository.config.DefaultRepositoryBaseClass;

/**
 * Makes a bean of each blocking, asynchronous and reactive repository interface in some packages, by default that of
 * the annotated class. Spring Boot does this by itself, so there it is needed only for other packages or instances.
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
@Import(BigtableRepositoriesRegistrar.class)
public @interface EnableBigtableRepositories {

    /** Short for {@link #basePackages()}. */
    String[] value() default {};

    /** The packages to scan. */
    String[] basePackages() default {};

    /** Classes whose packages are scanned. */
    Class<?>[] basePackageClasses() default {};

    /** The name of the {@link BigtableTemplate} bean behind these repositories. By default it is found by type. */
    String bigtableTemplateRef() default "";

    /** Narrows the scan to the interfaces that match. */
    Filter[] includeFilters() default {};

    /** Leaves out the interfaces that match. */
    Filter[] excludeFilters() default {};

    /** Whether interfaces declared inside other types are found too. */
    boolean considerNestedRepositories() default false;

    /** What is added to the name of a fragment interface to find its implementation. */
    String repositoryImplementationPostfix() default "Impl";

    /** The factory bean of each repository. */
    Class<?> repositoryFactoryBeanClass() default BigtableRepositoryFactoryBean.class;

    /** The class behind each repository. By default that of its face. */
    Class<?> repositoryBaseClass() default DefaultRepositoryBaseClass.class;

    /** What names the repository beans. By default the container's own generator. */
    Class<? extends BeanNameGenerator> nameGenerator() default BeanNameGenerator.class;

    /** When the repositories are created. A lazy one reports a faulty finder on first use, not at start-up. */
    BootstrapMode bootstrapMode() default BootstrapMode.DEFAULT;

    /** Spring Data reads this of every store. Bigtable has no query language for it to hold, so it has no effect. */
    String namedQueriesLocation() default "";
}
