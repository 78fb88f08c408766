package dev.assay;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.lang.ArchCondition;
import com.tngtech.archunit.lang.ArchRule;
import com.tngtech.archunit.lang.ConditionEvents;
import com.tngtech.archunit.lang.SimpleConditionEvent;
import dev.assay.metrics.stranger.Strangers;
import java.util.HashSet;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Of Assay's code, a built-in metric uses only its own jar and what a stranger's jar may. */
class MetricBoundaryTest {
    private static final String METRICS = "dev.assay.metrics.";
    private static final Set<String> PUBLIC = Set.of("dev.assay.api", "dev.assay.metrics.text");

    /** An exception that docs/architecture.md states. The other is that the models read SentencePiece files. */
    private static final String KERNELS = "dev.assay.metrics.text.internal";

    private static final Set<String> SHARING_KERNELS =
            Set.of("bleu", "chrf", "edit", "match", "meteor", "ranking", "rouge");

    private static final JavaClasses BUILT_INS = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("dev.assay.metrics");

    @Test
    void everyBuiltInKeepsToIt() {
        assertThat(BUILT_INS.stream().map(type -> jarOf(type.getPackageName())))
                .contains("judge", "similarity", "bertscore", "bleu");
        rule(SHARING_KERNELS).check(BUILT_INS);
    }

    @Test
    void itFailsForEachJarThatLosesItsException() {
        for (String jar : SHARING_KERNELS) {
            Set<String> others = new HashSet<>(SHARING_KERNELS);
            others.remove(jar);

            assertThatThrownBy(() -> rule(others).check(BUILT_INS), jar)
                    .hasMessageContainingAll(METRICS + jar, KERNELS);
        }
    }

    @ParameterizedTest
    @ValueSource(classes = {Strangers.UsesTheEngine.class, Strangers.UsesTheEnginesInside.class})
    void itFailsForAMetricThatNamesTheEngine(Class<?> intruder) {
        JavaClasses both = new ClassFileImporter().importClasses(Strangers.Polite.class, intruder);

        assertThatThrownBy(() -> rule(SHARING_KERNELS).check(both))
                .hasMessageContaining(intruder.getSimpleName())
                .hasMessageNotContaining("Polite");
    }

    private static ArchRule rule(Set<String> sharingKernels) {
        return classes().should(new ArchCondition<>("use only their own jar and the public packages") {
            @Override
            public void check(JavaClass type, ConditionEvents events) {
                String jar = jarOf(type.getPackageName());
                for (Dependency use : type.getDirectDependenciesFromSelf()) {
                    String used = use.getTargetClass().getBaseComponentType().getPackageName();
                    boolean allowed = !used.startsWith("dev.assay")
                            || PUBLIC.contains(used)
                            || jarOf(used).equals(jar)
                            || (jar.equals("models") && jarOf(used).equals("spm"))
                            || (used.equals(KERNELS) && sharingKernels.contains(jar));
                    events.add(new SimpleConditionEvent(use, allowed, use.getDescription()));
                }
            }
        });
    }

    private static String jarOf(String packageName) {
        return packageName.startsWith(METRICS)
                ? packageName.substring(METRICS.length()).split("\\.", 2)[0]
                : "";
    }
}
