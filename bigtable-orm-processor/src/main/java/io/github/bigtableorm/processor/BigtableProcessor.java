package io.github.bigtableorm.processor;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.TypeSpec;
import java.io.IOException;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.FilerException;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;

/** Generates a step builder for each key record, and an entity, key and repositories for each declaration. */
public final class BigtableProcessor extends AbstractProcessor {

    /** The compiler has already said these of the user's own source, where they can be acted on. */
    private static final AnnotationSpec WARNINGS_OF_THE_SOURCE = AnnotationSpec.builder(SuppressWarnings.class)
            .addMember("value", "{$S, $S, $S, $S}", "auxiliaryclass", "deprecation", "rawtypes", "removal")
            .build();

    /** Types that wait for a later round, by name, since an element belongs to its round. */
    private final Set<String> waiting = new LinkedHashSet<>();

    /** The keys of declarations that have been written, each with its builder. */
    private final Set<ClassName> declaredKeys = new HashSet<>();

    @Override
    public Set<String> getSupportedAnnotationTypes() {
        return Set.of(Names.LIBRARY + ".*", Names.ID.canonicalName(), Names.GENERATED.canonicalName());
    }

    @Override
    public SourceVersion getSupportedSourceVersion() {
        return SourceVersion.latestSupported();
    }

    /** Claims its annotations, which are all that generated source has, or {@code -Xlint:processing} would warn. */
    @Override
    @SuppressWarnings("DoNotClaimAnnotations")
    public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
        // What still waits after the last round refers to a missing type, which the compiler reports itself.
        if (round.processingOver()) {
            return true;
        }
        Set<TypeElement> types = new LinkedHashSet<>();
        waiting.forEach(name -> types.add(processingEnv.getElementUtils().getTypeElement(name)));
        waiting.clear();
        for (TypeElement annotation : annotations) {
            types.addAll(ElementFilter.typesIn(round.getElementsAnnotatedWith(annotation)));
        }
        for (TypeElement type : types) {
            try {
                Faults faults = new Faults();
                generate(type, faults);
                faults.report(processingEnv.getMessager());
            } catch (Mirrors.UnresolvedException e) {
                waiting.add(type.getQualifiedName().toString());
            }
        }
        return true;
    }

    private void generate(TypeElement type, Faults faults) {
        Classes classes = new Classes(processingEnv.getElementUtils());
        if (Mirrors.has(type, Names.DECLARED_ENTITY)) {
            generateDeclared(type, classes, faults);
        } else if (Mirrors.has(type, Names.DECLARED_TABLE)) {
            DeclarationReader.checkTable(type, faults);
        } else if (!declaredKeys.contains(ClassName.get(type))) {
            KeyRecordReader keys = new KeyRecordReader(processingEnv.getTypeUtils(), classes, faults);
            KeyRecord key = classes.hierarchy(type).anyMatch(each -> Mirrors.has(each, Names.TABLE))
                    ? keys.ofEntity(type)
                    : keys.ofRecord(type);
            if (key != null) {
                write(KeyBuilderSource.of(key), type, faults);
            }
        }
    }

    private void generateDeclared(TypeElement type, Classes classes, Faults faults) {
        DeclarationReader reader = new DeclarationReader(type, classes, faults);
        Declaration keyed = reader.readKey();
        // The key goes first, so that entities can have columns that hold their own or each other's keys.
        if (faults.isEmpty() && declaredKeys.add(keyed.keyName())) {
            switch (LeftoverKey.of(keyed, processingEnv.getElementUtils())) {
                case HARMLESS -> write(KeySource.of(keyed), type, faults);
                case OUTDATED ->
                    faults.add(
                            type,
                            "An earlier build left another %s on the class path, which this javac cannot replace. Clean and build again.",
                            keyed.keyName().simpleName());
                case CURRENT -> {}
            }
            // Left to the next round, it would be missing after any error, and javac would add errors about that.
            write(KeyBuilderSource.of(keyed.keyRecord()), type, faults);
        }
        Declaration entity = reader.readColumns(keyed);
        if (faults.isEmpty()) {
            RepositorySource repositories = new RepositorySource(entity);
            write(EntitySource.of(entity), type, faults);
            write(repositories.blocking(), type, faults);
            write(repositories.async(), type, faults);
        }
    }

    private void write(TypeSpec.Builder type, TypeElement origin, Faults faults) {
        // Gradle's isolating mode needs exactly one originating element for each file.
        type.addOriginatingElement(origin).addAnnotation(WARNINGS_OF_THE_SOURCE);
        Elements elements = processingEnv.getElementUtils();
        // A named module sees @Generated only if it requires java.compiler.
        if (elements.getTypeElement(elements.getModuleOf(origin), Names.GENERATED.canonicalName()) != null) {
            type.addAnnotation(AnnotationSpec.builder(Names.GENERATED)
                    .addMember("value", "$S", BigtableProcessor.class.getName())
                    .build());
        }
        TypeSpec source = type.build();
        try {
            JavaFile.builder(ClassName.get(origin).packageName(), source)
                    .addFileComment("Generated from $L. Changes to this file will be lost.", origin.getQualifiedName())
                    .indent("    ")
                    .build()
                    .writeTo(processingEnv.getFiler());
        } catch (FilerException e) {
            faults.add(
                    origin,
                    "%s cannot be generated for %s, as its package already has a type of that name. Rename one of them.",
                    source.name(),
                    origin.getSimpleName());
        } catch (IOException e) {
            faults.add(origin, "%s could not be written: %s", source.name(), e);
        }
    }
}
