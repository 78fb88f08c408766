package dev.assay.internal.samples;

import dev.assay.api.BadRowException;
import dev.assay.api.Batch;
import dev.assay.api.Field;
import dev.assay.api.Message;
import dev.assay.internal.fields.BoundRow;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A batch's rows, each taken apart into its samples: those of its list, or else the row itself. */
final class SampleBatch {
    private static final Message NO_ID = Message.of(
            "the row has no id, which would say what question it is a sample of. Name the column of ids with ",
            Message.setting("column", "id", "NAME"),
            ", or give each question's samples as one list.");

    /** Every sample of the good rows. It is the batch itself if that has no list and no bad row. */
    final Batch samples;

    /** By row, why it is bad. */
    final Map<Integer, Message> bad = new HashMap<>();

    private final List<BoundRow> all = new ArrayList<>();
    private final BitSet lists = new BitSet();
    private final int[] starts;
    private final int[] rows;

    /** {@code sampled} is the field that may hold a list of samples. */
    SampleBatch(Batch batch, @Nullable Field<?> sampled, List<Field<?>> required) {
        starts = new int[batch.size() + 1];
        for (int i = 0; i < batch.size(); i++) {
            try {
                add((BoundRow) batch.row(i), i, sampled, required);
            } catch (BadRowException e) {
                bad.put(i, e.message());
            }
            starts[i + 1] = all.size();
        }
        rows = new int[all.size()];
        for (int i = 0; i < batch.size(); i++) {
            Arrays.fill(rows, starts[i], starts[i + 1], i);
        }
        samples = lists.isEmpty() && bad.isEmpty() ? batch : ((EngineBatch) batch).over(all);
    }

    boolean isList(int row) {
        return lists.get(row);
    }

    /** Returns the index of a row's first sample. Its last comes just before the next row's first. */
    int start(int row) {
        return starts[row];
    }

    int rowOf(int sample) {
        return rows[sample];
    }

    BoundRow sample(int index) {
        return all.get(index);
    }

    private void add(BoundRow row, int index, @Nullable Field<?> sampled, List<Field<?>> required) {
        List<BoundRow> listed = sampled == null ? null : row.samplesIn(sampled);
        List<BoundRow> own = listed == null ? List.of(row) : listed;
        for (BoundRow sample : own) {
            required.forEach(sample::get);
            row.noteFindingsOf(sample);
        }
        if (row.questionId() == null && listed == null) {
            throw new BadRowException(NO_ID);
        }
        lists.set(index, listed != null);
        all.addAll(own);
    }
}
