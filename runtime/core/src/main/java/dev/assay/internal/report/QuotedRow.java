package dev.assay.internal.report;

import dev.assay.api.BadRowException;
import dev.assay.api.Field;
import dev.assay.api.Scorer;
import dev.assay.internal.extract.Extraction;
import dev.assay.internal.fields.BoundRow;
import dev.assay.internal.fields.ColumnFinder;
import dev.assay.internal.run.Evaluation;
import dev.assay.internal.spec.OpenMetric;
import dev.assay.internal.tally.Example;
import dev.assay.spi.render.Cell;
import dev.assay.spi.render.Page;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One system's version of a row that a page quotes. It is explained at once, while its metric is still open. */
final class QuotedRow {
    private static final int MOST_REFERENCES = 10;

    final double score;
    final @Nullable String prediction;
    private final List<String> references;

    /** Null if the row was too long to keep. */
    private final @Nullable ExplanationBlocks working;

    QuotedRow(Evaluation evaluation, long number, Example.Version version, int system, int metric) {
        score = version.score();
        if (version.raw() == null) {
            prediction = null;
            references = List.of();
            working = null;
            return;
        }
        Extraction extraction = evaluation.settings().extraction();
        BoundRow row = new BoundRow(
                version.raw(),
                new ColumnFinder(evaluation.settings().columns()),
                number,
                version.keptReasoning() ? extraction.keepingReasoning() : extraction);
        OpenMetric open = evaluation.layout().metrics().get(metric);
        Scorer scorer = evaluation.scorer(system, metric);
        working = isCostly(open, scorer)
                ? ExplanationBlocks.of(version.texts())
                : ExplanationBlocks.of(open, scorer, row, Map.of());
        prediction = read(row, Field.PREDICTION).orElse(null);
        references = read(row, Field.REFERENCES).orElse(List.of());
        working.startWithExtraction(row);
    }

    /** A metric with texts has said what it found, and one that calls a service would pay for another answer. */
    private static boolean isCostly(OpenMetric metric, Scorer scorer) {
        return !metric.textNames().isEmpty() || scorer.rowsInFlight() > 0;
    }

    boolean hasMarks() {
        return working != null && working.blocks().stream().anyMatch(Block::isMarkedText);
    }

    /**
     * Writes the prediction and its best reference, then the other references folded, then the arithmetic. Beside
     * another system that is folded too, or on a phone it would push the other's text off the screen.
     */
    void writeTo(Page out, boolean besideAnother) {
        if (working == null) {
            out.line(Cell.text("The row is too long to show.").in(Cell.Tone.FAINT));
            return;
        }
        List<Block> blocks = new ArrayList<>(working.blocks());
        int shown = working.bestReference() < references.size() ? working.bestReference() : -1;
        if (blocks.stream().noneMatch(Block::isMarkedText)) {
            shown = Math.max(0, shown);
            if (prediction != null) {
                out.quote("Prediction", prediction);
            }
            if (!references.isEmpty()) {
                out.quote(references.size() == 1 ? "Reference" : "Reference " + (shown + 1), references.get(shown));
            }
        }
        Runnable others = references.size() > 1 ? foldReferences(shown, blocks, out) : () -> {};
        int texts = blocks.stream().map(Block::isMarkedText).toList().lastIndexOf(true) + 1;
        blocks.subList(0, texts).forEach(block -> block.writeTo(out));
        others.run();
        Runnable arithmetic = () -> blocks.subList(texts, blocks.size()).forEach(block -> block.writeTo(out));
        if (besideAnother && texts > 0 && texts < blocks.size()) {
            out.fold("How it was scored", arithmetic);
        } else {
            arithmetic.run();
        }
    }

    /** Returns the fold of all references but the one shown, and moves there the blocks that mark them. */
    private Runnable foldReferences(int shown, List<Block> blocks, Page out) {
        List<Runnable> others = new ArrayList<>();
        for (int r = 0; r < references.size(); r++) {
            String title = "Reference " + (r + 1);
            String text = references.get(r);
            if (r != shown) {
                List<Block> marked = blocks.stream()
                        .filter(block -> shown >= 0
                                && block.isMarkedText()
                                && title.equals(block.tree().get("title")))
                        .toList();
                blocks.removeAll(marked);
                others.add(
                        marked.isEmpty()
                                ? () -> out.quote(title, text)
                                : () -> marked.forEach(block -> block.writeTo(out)));
            }
        }
        int count = others.size();
        String summary = (shown < 0 ? "All " : "The other ") + (count == 1 ? "reference" : count + " references");
        return () -> out.fold(summary, () -> {
            others.stream().limit(MOST_REFERENCES).forEach(Runnable::run);
            out.omitted(count - MOST_REFERENCES, "references");
        });
    }

    /** The metric need not have read the field, so the row may have none that is usable. */
    private static <T> Optional<T> read(BoundRow row, Field<T> field) {
        try {
            return row.has(field) ? Optional.of(row.get(field)) : Optional.empty();
        } catch (BadRowException e) {
            return Optional.empty();
        }
    }
}
