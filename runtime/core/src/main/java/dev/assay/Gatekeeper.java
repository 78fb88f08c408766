package dev.assay;

import dev.assay.api.Message;
import dev.assay.api.UsageException;
import dev.assay.internal.gates.Gates;
import dev.assay.internal.results.Range;
import dev.assay.internal.rows.Counted;
import dev.assay.internal.sums.Losses;
import dev.assay.internal.sums.RowLayout;
import dev.assay.internal.sums.Subtotal;
import dev.assay.internal.sums.Warnings;
import dev.assay.spi.render.Figures;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Holds results against a request's gates, and collects the verdicts. */
final class Gatekeeper {
    /** A score that misses its threshold by no more than this share of it has only been rounded. */
    private static final double ROUNDING = 1e-12;

    private static final double USUAL_MAX_LOST = 0.05;

    /** Whose results are judged: a system, unless there is only one, and a group, unless it is the whole. */
    record Subject(@Nullable String name, @Nullable String group) {}

    private final Gates gates;
    private final RowLayout layout;
    private final Function<Message, String> wording;
    private final List<Gate> verdicts = new ArrayList<>();
    private final Set<String> untestedGroups = new TreeSet<>();

    Gatekeeper(Gates gates, RowLayout layout, Function<Message, String> wording) {
        this.gates = gates;
        this.layout = layout;
        this.wording = wording;
    }

    List<Gate> verdicts() {
        return List.copyOf(verdicts);
    }

    /** Judges one system's scores, and the rows that they rest on. Results are empty for a group that lost every row. */
    void judge(Subject subject, Subtotal rows, Map<String, MetricResult> results) {
        if (!applyTo(subject)) {
            return;
        }
        gates.failUnder().forEach((key, floor) -> bound(subject, "fail_under", key, figure(results, key), floor, -1));
        gates.failOver().forEach((key, ceiling) -> bound(subject, "fail_over", key, figure(results, key), ceiling, 1));
        for (int m = 0; m < layout.metrics().size() && !gates.isEmpty(); m++) {
            lost(subject, rows, m);
        }
    }

    /** Judges some systems on a group that lost every row. */
    void judgeEmpty(List<String> systems, String group, Subtotal rows) {
        systems.forEach(system -> judge(new Subject(system, group), rows, Map.of()));
    }

    /** Judges how a system stands to the baseline. */
    void judge(Subject subject, Comparison.Entry system, Comparison.Entry baseline, Contest contest) {
        if (!applyTo(subject)) {
            return;
        }
        gates.maxDrop().forEach((key, most) -> {
            boolean higher = system.result(MetricResult.keyOf(system.results.keySet(), key))
                    .descriptor()
                    .higherIsBetter();
            double before = figure(baseline.results, key);
            double after = figure(system.results, key);
            drop(subject, key, most, new Difference(before, after, Range.NONE, Double.NaN, Double.NaN, higher));
        });
        if (gates.failOnRegression()) {
            Map<String, String> untestable = contest.untestable();
            system.differences().forEach((key, difference) -> {
                String why = Double.isNaN(difference.delta())
                        ? key + " is not finite for the baseline"
                        : untestable.get(key);
                if (why == null || difference.isWorse() || difference.isSignificant()) {
                    regression(subject, key, difference);
                } else if (subject.group() != null) {
                    untestedGroups.add("\"" + subject.group() + "\"");
                } else if (verdicts.stream()
                        .allMatch(gate -> gate.passed() || !gate.name().equals("max_lost"))) {
                    // Refuse only if max_lost passed: else the lost rows are the cause, and that gate already fails.
                    throw couldNeverFail(key, why);
                }
            });
        }
    }

    /** Names the groups that got no verdict from a test. */
    void warnOfUntestedGroups(Warnings out) {
        if (!untestedGroups.isEmpty()) {
            String text = "These groups are untested, as they have too few rows or clusters for p to fall below 0.05,"
                    + " or no finite score: " + String.join(", ", untestedGroups) + ". Gate them with ";
            out.addGeneral("untested-groups", Message.of(text, Message.setting("max-drop"), "."));
        }
    }

    private static UsageException couldNeverFail(String key, String why) {
        String advice = " could never fail, as " + why + ". Give it more rows that have a score, or gate with ";
        Message instead = Message.setting("max-drop", key, "X");
        return new UsageException(Message.of(Message.setting("fail-on-regression"), advice, instead, " instead."));
    }

    private boolean applyTo(Subject subject) {
        return subject.group() == null || gates.groups();
    }

    /** {@code side} is 1 for a ceiling, and -1 for a floor. */
    private void bound(Subject subject, String gate, String key, double figure, double threshold, int side) {
        double gap = side * (figure - threshold);
        boolean passed = gap <= ROUNDING * Math.abs(threshold);
        int decimals = passed ? 4 : decimalsToShow(gap);
        String text = Double.isNaN(figure)
                ? key + " is undefined, so it cannot pass"
                : key + " is " + Figures.fixed(figure, decimals) + ", which "
                        + (passed ? "is not" : "is " + Figures.fixed(gap, decimals)) + (side > 0 ? " over " : " under ")
                        + plain(threshold);
        add(subject, gate, key, threshold, figure, passed, text);
    }

    private void drop(Subject subject, String key, double most, Difference difference) {
        boolean passed = isWithin(difference, most);
        String text = Double.isFinite(difference.drop())
                ? describe(key, difference, passed ? 4 : decimalsToShow(difference.drop() - most))
                        + ", where a drop of " + plain(most) + " is allowed"
                : describe(key, difference, 4);
        add(subject, "max_drop", key, most, difference.drop(), passed, text);
    }

    private void regression(Subject subject, String key, Difference difference) {
        double ignored = gates.ignoreDrop().getOrDefault(key, 0.0);
        String text = describe(key, difference, 4)
                + (Double.isFinite(difference.drop()) ? ", with p = " + Figures.fixed(difference.pAdjusted(), 4) : "");
        boolean passed = !difference.isWorse() || isWithin(difference, ignored);
        add(subject, "fail_on_regression", key, ignored, difference.drop(), passed, text);
    }

    private void lost(Subject subject, Subtotal rows, int metric) {
        Losses losses = rows.losses();
        long excused = gates.excusesBaseline() ? losses.lostOnlyByBaseline(metric) : 0;
        long all = rows.rows() + losses.leftOut() - losses.withoutGold(metric) - excused;
        long lost = all - (long) rows.sums()[layout.countOffset(0, metric)];
        double most = Objects.requireNonNullElse(gates.maxLost(), USUAL_MAX_LOST);
        double share = all == 0 ? 0 : (double) lost / all;
        String key = layout.metrics().get(metric).key();
        String text = key + " has no score for " + Counted.digits(lost) + " of the " + Counted.rows(all)
                + (gates.failOnRegression() && (lost == 0 || excused > 0) ? " that the baseline could score" : "")
                + (lost > 0 && layout.systems() > 1 ? " (a row that one system lacks is left out for all)" : "")
                + ", where a share of " + plain(most) + " is allowed";
        boolean passed = share <= most * (1 + ROUNDING);
        // Every gate implies max_lost. Where only a threshold implied it, list it only if it fails.
        if (!passed || gates.maxLost() != null || gates.failOnRegression()) {
            add(subject, "max_lost", key, most, share, passed, text);
        }
    }

    private void add(
            Subject subject, String gate, String key, double threshold, double value, boolean passed, String text) {
        String message = (subject.name() == null ? "" : subject.name() + ": ")
                + (subject.group() == null ? "" : "in the group \"" + subject.group() + "\", ")
                + text
                + wording.apply(Message.of(" (", Message.setting(gate), ")."));
        verdicts.add(new Gate(subject, gate, key, threshold, value, passed, message));
    }

    /** A drop is a difference of two rounded scores, so its error goes by their size and not by its own. */
    private static boolean isWithin(Difference difference, double most) {
        double size = Math.max(most, Math.min(Math.abs(difference.baseline), Math.abs(difference.score)));
        return difference.drop() <= most + ROUNDING * size;
    }

    private static String describe(String key, Difference difference, int decimals) {
        if (!Double.isFinite(difference.drop())) {
            return key + " went from " + Figures.brief(difference.baseline) + " to " + Figures.brief(difference.score);
        }
        return difference.drop() == 0
                ? key + " equals the baseline's"
                : key + (difference.drop() > 0 ? " is worse" : " is better") + " than the baseline by "
                        + Figures.fixed(Math.abs(difference.drop()), decimals);
    }

    /** Enough decimals that a near miss does not read as no miss. */
    private static int decimalsToShow(double gap) {
        return (int) Math.max(4, Math.min(17, 1 - Math.floor(Math.log10(gap))));
    }

    private static double figure(Map<String, MetricResult> results, String name) {
        return Objects.requireNonNullElse(MetricResult.figure(results, name), Double.NaN);
    }

    private static String plain(double threshold) {
        return BigDecimal.valueOf(threshold).stripTrailingZeros().toPlainString();
    }
}
