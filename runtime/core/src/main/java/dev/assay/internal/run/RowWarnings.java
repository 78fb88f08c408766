package dev.assay.internal.run;

import dev.assay.api.Message;
import dev.assay.internal.fields.BoundRow;
import dev.assay.internal.sums.Warnings;
import java.util.Map;

/** The warnings about a batch's rows that are the engine's own, whichever metrics run. */
final class RowWarnings {
    private static final Message REASONING_LEFT_OUT = Message.of(
            "Only what follows a prediction's reasoning, as after </think>, was scored. To score the whole text, use ",
            Message.setting("extract", "none"),
            ".");

    private RowWarnings() {}

    static void add(ParsedBatch batch, Settings settings, Warnings out) {
        for (int i = 0; i < batch.rows.size(); i++) {
            BoundRow row = batch.rows.get(i);
            if (i % batch.systems > 0 && row.usedOtherReferencesThan(batch.rows.get(i - i % batch.systems))) {
                out.add(
                        "references-differ",
                        "The systems have different references for a row, and each was scored against its own.",
                        row.number());
            }
            int system = i % batch.systems;
            addOfAnswers(row, system, out);
            if (row.usedBlankPrediction()) {
                out.add("blank-prediction", "A blank prediction was scored as empty text.", row.number(), system);
            }

            if (row.usedUnlikeAccents()) {
                out.add(
                        "accents-apart",
                        "One side stores a letter and its accent apart (NFD) and the other as one character, and most metrics take those for different letters. Normalise both sides to NFC.",
                        row.number(),
                        system);
            }
            if (row.usedBlankReferences()) {
                out.add(
                        "blank-reference",
                        "A row has only blank references, and was scored against empty text.",
                        row.number(),
                        system);
            }
            int missing = settings.keep().isEmpty()
                    ? -1
                    : batch.labels
                            .get(i / batch.systems)
                            .keptOf(system, batch.systems)
                            .indexOf(null);
            if (missing >= 0 && !settings.keep().get(missing).equals(settings.human())) {
                out.add(
                        "nothing-to-keep",
                        "A row has no \"" + settings.keep().get(missing) + "\" to keep, so its copy is empty.",
                        row.number(),
                        system);
            }
        }
        for (Map.Entry<Long, ParsedBatch.Skip> skipped : batch.skipped.entrySet()) {
            ParsedBatch.Skip skip = skipped.getValue();
            for (int system : skip.systems().stream().toArray()) {
                out.add(skip.code(), skip.message(), skipped.getKey(), system);
            }
        }
    }

    private static void addOfAnswers(BoundRow row, int system, Warnings out) {
        if (row.leftOutReasoning()) {
            out.add("reasoning-left-out", REASONING_LEFT_OUT, row.number(), system);
        }
        if (row.lostPrediction()) {
            out.add(
                    "extract-found-nothing",
                    "No answer was found in a prediction, so it was scored as empty text. Check whether the output was cut short, and any extraction rule.",
                    row.number(),
                    system);
        }
        if (row.lostReference()) {
            out.add(
                    "extract-references-found-nothing",
                    "An extraction rule found no answer in a reference, so its whole text was used.",
                    row.number(),
                    system);
        }
    }
}
