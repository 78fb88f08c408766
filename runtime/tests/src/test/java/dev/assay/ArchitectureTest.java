package dev.assay;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Arrows point one way: runtimes to the engine to the API, and metrics to the API. */
class ArchitectureTest {
    private static final String[] ENGINE = {"dev.assay", "dev.assay.internal.."};
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("dev.assay");

    @Test
    void theApiNeedsOnlyTheJdk() {
        classes()
                .that()
                .resideInAPackage("dev.assay.api")
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage("dev.assay.api", "java..", "org.jspecify..")
                .check(CLASSES);
    }

    @Test
    void nothingButAMetricNamesAMetricsClass() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.assay.metrics..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("dev.assay.metrics..")
                .check(CLASSES);
    }

    @Test
    void aMetricSeesNoMoreThanAStrangersJar() {
        noClasses()
                .that()
                .resideInAPackage("dev.assay.metrics..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("dev.assay", "dev.assay.internal..", "dev.assay.cli..")
                .check(CLASSES);
    }

    @Test
    void theEngineIsAPlainLibrary() {
        noClasses()
                .that()
                .resideInAnyPackage(ENGINE)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("dev.assay.cli..", "picocli..", "io.quarkus..", "jakarta..", "software.amazon..")
                .check(CLASSES);
    }

    @Test
    void theCommandLineUsesOnlyThePublicApi() {
        noClasses()
                .that()
                .resideInAPackage("dev.assay.cli..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("dev.assay.internal..")
                .check(CLASSES);
    }

    @Test
    void theEngineKnowsNoFormatAndNoRenderer() {
        noClasses()
                .that(inJar("core"))
                .should()
                .dependOnClassesThat(inJar("formats", "render"))
                .check(CLASSES);
        assertThat(CLASSES.that(inJar("formats"))).isNotEmpty();
        assertThat(CLASSES.that(inJar("render"))).isNotEmpty();
    }

    @Test
    void aRendererStandsOnItsSpiAlone() {
        noClasses()
                .that(inJar("render"))
                .should()
                .dependOnClassesThat(
                        inJar("core").and(JavaClass.Predicates.resideOutsideOfPackage("dev.assay.spi.render")))
                .check(CLASSES);
    }

    @Test
    void noPackagesFormACycle() {
        slices().matching("dev.(**)").should().beFreeOfCycles().check(CLASSES);
    }

    /** Picks classes by the folders of their modules, under runtime. */
    private static DescribedPredicate<JavaClass> inJar(String... modules) {
        return DescribedPredicate.describe(
                "are in " + List.of(modules),
                type -> type.getSource()
                        .map(source ->
                                source.getUri().toString().matches(".*/runtime/(" + String.join("|", modules) + ")/.*"))
                        .orElse(false));
    }

    @Test
    void onlyTheModelsJarTouchesNativeLibraries() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.assay.metrics.models..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("ai.onnxruntime..", "ai.djl..")
                .check(CLASSES);
    }

    @Test
    void metricJarsFormNoCycle() {
        slices().matching("dev.assay.metrics.(*)..").should().beFreeOfCycles().check(CLASSES);
    }

    @Test
    void thePublicApiHasNoRecordsSinceTheyCannotGrow() {
        noClasses()
                .that()
                .resideInAnyPackage("dev.assay", "dev.assay.api", "dev.assay.metrics.text")
                .and()
                .arePublic()
                .should()
                .beRecords()
                .check(CLASSES);
    }
}
