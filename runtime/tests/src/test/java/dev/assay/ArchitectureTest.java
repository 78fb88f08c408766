package dev.assay;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The rules that docs/architecture.md states. {@link MetricBoundaryTest} has those for metrics, and the server and the
 * Lambda function each check their own use of the API. ArchUnit fails a rule that matches no class.
 */
class ArchitectureTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("dev.assay")
            .that(DescribedPredicate.describe("are not tests", type -> !hasSource(type, "tests/src/test/java")));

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
    void theCoreUsesNoMetricFormatRendererOrRuntime() {
        mayUseOnly("core", type -> false);
    }

    /** From dev.assay, a format takes such types as InputException. */
    @ParameterizedTest
    @ValueSource(strings = {"formats/text", "formats/parquet", "formats/xlsx"})
    void aFormatStandsOnItsSpi(String module) {
        mayUseOnly(module, type -> type.getPackageName().matches("dev\\.assay(\\.spi\\.format.*)?"));
    }

    @Test
    void aRendererStandsOnItsSpi() {
        mayUseOnly("render", type -> type.getPackageName().equals("dev.assay.spi.render"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"cli", "python"})
    void aRuntimeUsesOnlyThePublicApi(String module) {
        mayUseOnly(module, type -> List.of("dev.assay", "dev.assay.wire").contains(type.getPackageName()));
    }

    @Test
    void theEngineUsesNoFramework() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.assay.cli..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("picocli..", "io.quarkus..", "jakarta..", "software.amazon..")
                .check(CLASSES);
    }

    /** All of the core makes the results and errors in dev.assay, which in turn starts the work. */
    @Test
    void noPackagesBelowThePublicOneFormACycle() {
        slices().matching("dev.assay.(**)").should().beFreeOfCycles().check(CLASSES);
    }

    @Test
    void metricJarsFormNoCycle() {
        slices().matching("dev.assay.metrics.(*)..").should().beFreeOfCycles().check(CLASSES);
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

    /** Of Assay's classes, a module may always use its own and metric-api's. */
    private static void mayUseOnly(String module, Predicate<JavaClass> others) {
        DescribedPredicate<JavaClass> own =
                DescribedPredicate.describe("are in " + module, type -> hasSource(type, module + "/src/main/java"));
        DescribedPredicate<JavaClass> forbidden = DescribedPredicate.describe(
                "it may not use",
                type -> resideInAPackage("dev.assay..").test(type)
                        && !type.getPackageName().equals("dev.assay.api")
                        && !others.test(type)
                        && !own.test(type));
        noClasses().that(own).should().dependOnClassesThat(forbidden).check(CLASSES);
    }

    private static boolean hasSource(JavaClass type, String folder) {
        String topLevel = type.getBaseComponentType().getName().split("\\$", 2)[0];
        return Files.exists(Path.of("..", folder, topLevel.replace('.', '/') + ".java"));
    }
}
