package dev.assay.cli;

import dev.assay.Request;
import dev.assay.api.UsageException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The gates on one system's own scores. */
final class GateOptions {
    @Option(
            names = "--fail-under",
            paramLabel = "KEY=X",
            description = "Exit 1 if a score, or a value such as rouge1.recall, is under X.")
    List<String> floors = new ArrayList<>();

    @Option(names = "--fail-over", paramLabel = "KEY=X", description = "Exit 1 if it is over X.")
    List<String> ceilings = new ArrayList<>();

    @Option(
            names = "--max-lost",
            paramLabel = "SHARE",
            description = "Exit 1 if a larger share of the rows, such as 0.05, is skipped or undefined.")
    @Nullable
    Double maxLost;

    @Option(names = "--gate-groups", description = "Make every gate hold for each --by group as well.")
    boolean groups;

    void addTo(Request.Builder request) {
        thresholds("--fail-under", floors, request::failUnder);
        thresholds("--fail-over", ceilings, request::failOver);
        if (maxLost != null) {
            request.maxLost(maxLost);
        }
        request.gateGroups(groups);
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
