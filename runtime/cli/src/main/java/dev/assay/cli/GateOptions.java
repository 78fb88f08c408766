package dev.assay.cli;

import dev.assay.Request;
import dev.assay.api.UsageException;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.BiConsumer;

/** The gates on one system's own scores. */
final class GateOptions {
    private final Flags.Several<String> floors;
    private final Flags.Several<String> ceilings;
    private final Flags.One<Double> maxLost;
    private final Flags.Switch groups;

    GateOptions(Flags flags) {
        floors = flags.several(
                String.class,
                "--fail-under",
                "KEY=X",
                "Exit 1 if a score, or a value such as rouge1.recall, is under X.");
        ceilings = flags.several(String.class, "--fail-over", "KEY=X", "Exit 1 if it is over X.");
        maxLost = flags.one(
                Double.class,
                "--max-lost",
                "SHARE",
                "Exit 1 if a larger share of the rows, such as 0.05, is skipped or undefined.");
        groups = flags.toggle("--gate-groups", "Make every gate hold for each --by group as well.");
    }

    void addTo(Request.Builder request) {
        thresholds("--fail-under", floors.values(), request::failUnder);
        thresholds("--fail-over", ceilings.values(), request::failOver);
        Double share = maxLost.value();
        if (share != null) {
            request.maxLost(share);
        }
        request.gateGroups(groups.isOn());
    }

    /** Reads each {@code KEY=X} that a flag was given. */
    static void thresholds(String flag, List<String> texts, BiConsumer<String, Double> gate) {
        for (String text : texts) {
            int equals = text.lastIndexOf('=');
            double threshold = number(text.substring(equals + 1));
            if (equals <= 0 || !Double.isFinite(threshold)) {
                throw new UsageException(flag + " " + text + " is not a key and a number. Write it as " + flag
                        + (flag.endsWith("drop") ? " bleu=0.5." : " bleu=30."));
            }
            gate.accept(text.substring(0, equals).strip(), threshold);
        }
    }

    private static double number(String text) {
        try {
            return new BigDecimal(text.strip()).doubleValue();
        } catch (NumberFormatException e) {
            return Double.NaN;
        }
    }
}
