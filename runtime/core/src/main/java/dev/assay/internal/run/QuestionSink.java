package dev.assay.internal.run;

import dev.assay.internal.fields.BoundRow;
import dev.assay.internal.fields.Ids;
import dev.assay.internal.samples.Question;
import dev.assay.internal.samples.SampleStats;
import dev.assay.internal.samples.Samples;
import dev.assay.internal.sums.RowLayout;
import dev.assay.internal.tally.Tally;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gathers the samples of each id, for the metrics that score questions. */
final class QuestionSink implements RowSink {
    private final RowLayout layout;
    private final Tally tally;

    QuestionSink(RowLayout layout, Tally tally) {
        this.layout = layout;
        this.tally = tally;
    }

    @Override
    public Step stage(ScoredBatch batch) {
        List<@Nullable Question> questions = new ArrayList<>(batch.size());
        for (int i = 0; i < batch.size(); i++) {
            questions.add(questionOf(batch, i));
        }
        return () -> {
            for (int i = 0; i < questions.size(); i++) {
                Question question = questions.get(i);
                if (question != null) {
                    tally.corpus().questions().add(question);
                    batch.parsed
                            .labels
                            .get(i)
                            .groups()
                            .forEach(group -> tally.group(group).questions().add(question));
                }
            }
        };
    }

    /** Returns null for a list without an id, which has had its credit. */
    private @Nullable Question questionOf(ScoredBatch batch, int index) {
        Samples[] bySlot = new Samples[layout.systems() * layout.metrics().size()];
        Object id = null;
        long gold = 0;
        for (int system = 0; system < layout.systems(); system++) {
            BoundRow row = batch.row(index, system);
            for (int m = 0; m < layout.metrics().size(); m++) {
                SampleStats.Found found = batch.measured.samples(row, m);
                boolean scored = batch.measured.statistics[index * layout.width() + layout.countOffset(system, m)] > 0;
                bySlot[layout.slot(system, m)] = found == null
                        ? Samples.NONE
                        : scored ? found.samples() : found.samples().unscored();
                if (found != null) {
                    id = id == null ? row.id() : id;
                    gold = 31 * gold + found.gold();
                }
            }
        }
        long cluster = batch.parsed.labels.get(index).cluster();
        return id == null
                ? null
                : new Question(Ids.spelling(id), batch.row(index, 0).number(), cluster, gold, List.of(bySlot));
    }
}
