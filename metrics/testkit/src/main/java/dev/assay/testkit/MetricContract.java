package dev.assay.testkit;

import dev.assay.api.Field;
import dev.assay.api.Metric;
import dev.assay.api.MetricFamily;
import dev.assay.api.Option;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.TreeMap;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/**
 * The rules on which groups, threads, shards and intervals rely, as JUnit tests. Extend it once for each provider:
 *
 * <pre>{@code
 * class MyMetricTest extends MetricContract {
 *     MyMetricTest() {
 *         super(new MyMetric());
 *     }
 * }
 * }</pre>
 *
 * <p>It does not know the right scores, so test those as well: see {@link #scoreOf}.
 */
public abstract class MetricContract {
    private final Class<?> service;
    private final Class<?> provider;
    private final List<Metric> metrics;

    /** Tests one metric. */
    protected MetricContract(Metric metric) {
        this.service = Metric.class;
        this.provider = metric.getClass();
        this.metrics = List.of(metric);
    }

    /** Tests each member of a family. */
    protected MetricContract(MetricFamily family) {
        this.service = MetricFamily.class;
        this.provider = family.getClass();
        this.metrics = List.copyOf(family.members());
    }

    /**
     * Returns the sets of options to test, as a spec spells them. In a family, a set applies to the members that have
     * all of its options. By default there is one set, which is empty.
     */
    protected List<Map<String, String>> options() {
        return List.of(Map.of());
    }

    /**
     * Makes a row from the contract's sample texts, which may be empty and are in many scripts. Override this if the
     * metric has fields of its own. A value is a string, number, boolean, list or map.
     */
    protected Map<String, ?> row(String prediction, List<String> references) {
        return Map.of(Field.PREDICTION.name(), prediction, Field.REFERENCES.name(), references);
    }

    /** Returns what {@code Setup.secret} gives, by variable. Any other comes from the environment. */
    protected Map<String, String> secrets() {
        return Map.of();
    }

    /** Returns the relative difference allowed between two runs. It is 0 unless a model's arithmetic varies. */
    protected double tolerance() {
        return 0;
    }

    /** Returns the first metric's score for one row, or NaN if the row is undefined. */
    protected final double scoreOf(Map<String, ?> row, Map<String, String> options) {
        try (Subject subject = new Subject(metrics.get(0), options, secrets(), List.of(row))) {
            return subject.scoreRow(subject.measureAll().get(0))[0];
        }
    }

    /** Checks that Assay will find the provider. */
    @Test
    public final void isListedAsAService() {
        if (ServiceLoader.load(service, provider.getClassLoader()).stream()
                .noneMatch(each -> each.type() == provider)) {
            throw new AssertionError("Add the line " + provider.getName() + " to src/main/resources/META-INF/services/"
                    + service.getName() + ", or Assay will not find it.");
        }
    }

    /** Returns one test for each rule, metric and set of options. */
    @TestFactory
    public final List<DynamicTest> keepsTheContract() {
        List<DynamicTest> tests = new ArrayList<>();
        for (Map<String, String> options : options()) {
            List<Metric> members =
                    metrics.stream().filter(metric -> declares(metric, options)).toList();
            if (members.isEmpty()) {
                throw new AssertionError("No metric declares all of the options " + options.keySet() + ".");
            }
            for (Metric metric : members) {
                for (Rule rule : Rule.values()) {
                    String name = metric.describe().id() + " " + new TreeMap<>(options) + ": " + rule.demand;
                    tests.add(DynamicTest.dynamicTest(name, () -> check(name, rule, metric, options)));
                }
            }
        }
        if (tests.isEmpty()) {
            throw new AssertionError(
                    "options() is empty, so nothing was tested. Use List.of(Map.of()) for the defaults.");
        }
        return tests;
    }

    private void check(String name, Rule rule, Metric metric, Map<String, String> options) {
        List<Map<String, ?>> rows = new ArrayList<>();
        for (List<String> texts : rule.samples) {
            rows.add(row(texts.get(0), texts.subList(1, texts.size())));
        }
        try (Subject subject = new Subject(metric, options, secrets(), rows)) {
            rule.check.accept(new Checks(subject, tolerance()));
        } catch (RuntimeException | AssertionError e) {
            // Build tools print a dynamic test's number and not its name.
            throw new AssertionError(name + ", but " + (e instanceof AssertionError ? e.getMessage() : e), e);
        }
    }

    private static boolean declares(Metric metric, Map<String, String> options) {
        return metric.describe().options().stream().map(Option::name).toList().containsAll(options.keySet());
    }
}
