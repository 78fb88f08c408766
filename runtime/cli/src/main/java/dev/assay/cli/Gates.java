package dev.assay.cli;

import dev.assay.api.UsageException;
import dev.assay.internal.compare.Contender;
import dev.assay.internal.report.Figures;
import dev.assay.internal.report.MetricResult;
import dev.assay.internal.spec.OpenMetric;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import picocli.CommandLine.Option;

/** Thresholds that fail a build. */
final class Gates {
    private record Gate(String flag, String key, double threshold, boolean isFloor) {}

    @Option(
            names = "--fail-under",
            paramLabel = "KEY=X",
            description = "Exit 1 if a score, or a value such as rouge1.recall, is under X.")
    List<String> floors = new ArrayList<>();

    @Option(names = "--fail-over", paramLabel = "KEY=X", description = "Exit 1 if it is over X.")
    List<String> ceilings = new ArrayList<>();

    /** Refuses, before any row is scored, a gate on something that the report will not have. */
    void check(List<OpenMetric> metrics) {
        List<String> keys = new ArrayList<>();
        for (OpenMetric metric : metrics) {
            keys.addAll(metric.figureNames());
        }
        for (Gate gate : parse()) {
            if (!keys.contains(gate.key())) {
                throw new UsageException(gate.flag() + " names \"" + gate.key()
                        + "\", which is not in the report. It has: " + String.join(", ", keys) + ".");
            }
        }
    }

    /** Says which gates one system fails, and by how much. */
    List<String> failures(Map<String, MetricResult> results) {
        List<String> failures = new ArrayList<>();
        for (Gate gate : parse()) {
            double figure = figure(results, gate.key());
            double gap = gate.isFloor() ? gate.threshold() - figure : figure - gate.threshold();
            if (Double.isNaN(figure)) {
                failures.add(gate.key() + " is undefined, so it cannot pass " + gate.flag() + ".");
            } else if (gap > 0) {
                // Enough decimals that a near miss does not read as no miss.
                int decimals = (int) Math.max(4, Math.min(17, 1 - Math.floor(Math.log10(gap))));
                failures.add(gate.key() + " is " + Figures.fixed(figure, decimals) + ", which is "
                        + Figures.fixed(gap, decimals) + (gate.isFloor() ? " under " : " over ")
                        + BigDecimal.valueOf(gate.threshold())
                                .stripTrailingZeros()
                                .toPlainString() + " (" + gate.flag() + ").");
            }
        }
        return failures;
    }

    static List<String> regressions(Contender system) {
        List<String> failures = new ArrayList<>();
        system.differences().forEach((key, difference) -> {
            if (difference.isRegression() && !Double.isFinite(difference.delta())) {
                failures.add(key + " went from " + Figures.brief(difference.baseline()) + " to "
                        + Figures.brief(difference.score()) + " (--fail-on-regression).");
            } else if (difference.isRegression()) {
                failures.add(key + " is worse than the baseline by " + Figures.fixed(Math.abs(difference.delta()), 4)
                        + ", with p = " + Figures.fixed(difference.pAdjusted(), 4) + " (--fail-on-regression).");
            }
        });
        return failures;
    }

    /** Prints the failures, in a Markdown report too, and returns the exit status. */
    static int announce(List<String> failures, Format format, Console console) throws IOException {
        for (String failure : failures) {
            if (format == Format.MARKDOWN) {
                console.print("\n**Gate failed:** " + Markdown.text(failure) + "\n");
            }
            console.gateFailed(failure);
        }
        return failures.isEmpty() ? 0 : Main.GATE_FAILED;
    }

    private static double figure(Map<String, MetricResult> results, String key) {
        MetricResult whole = results.get(key);
        if (whole != null) {
            return whole.score();
        }
        int dot = key.lastIndexOf('.');
        return Objects.requireNonNull(results.get(key.substring(0, dot)))
                .values()
                .getOrDefault(key.substring(dot + 1), Double.NaN);
    }

    private List<Gate> parse() {
        List<Gate> gates = new ArrayList<>();
        for (String text : floors) {
            gates.add(parse("--fail-under", text, true));
        }
        for (String text : ceilings) {
            gates.add(parse("--fail-over", text, false));
        }
        return gates;
    }

    private static Gate parse(String flag, String text, boolean isFloor) {
        int equals = text.lastIndexOf('=');
        try {
            double threshold = new BigDecimal(text.substring(equals + 1).strip()).doubleValue();
            if (equals > 0 && Double.isFinite(threshold)) {
                return new Gate(flag, text.substring(0, equals).strip(), threshold, isFloor);
            }
        } catch (NumberFormatException e) {
            // The same advice serves.
        }
        throw new UsageException(flag + " " + text + " is not a key and a number. Write it as " + flag + " bleu=30.");
    }
}
