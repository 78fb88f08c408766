package dev.assay;

import dev.assay.internal.json.Json;
import dev.assay.internal.tally.CorpusCounts;

/**
 * What a first pass over a part of a corpus finds: how many rows it has, and the counts that some metrics need from all
 * rows. Add up the parts' surveys in order, and give the sum to {@link Engine#open(Request, Survey)}. If the request names
 * no metrics, those that suit the first rows then serve every part. It is immutable.
 */
public final class Survey {
    private final CorpusCounts counts;

    Survey(CorpusCounts counts) {
        this.counts = counts;
    }

    /** Reads what {@link #toBytes} wrote, in this release or an earlier one. */
    public static Survey fromBytes(byte[] bytes) {
        CorpusCounts counts = new CorpusCounts();
        counts.load(Json.members(Caller.readJson(bytes, "a stored survey")));
        return new Survey(counts);
    }

    /** Returns the sum of this survey and another. */
    public Survey plus(Survey other) {
        CorpusCounts sum = new CorpusCounts();
        sum.add(counts);
        sum.add(other.counts);
        return new Survey(sum);
    }

    /** Returns how many rows were read, bad ones included, which tells where the next part starts. */
    public long rows() {
        return counts.rows();
    }

    /** Returns how many line feeds were read in parts that {@link Evaluator#split} cut from JSON Lines, and else 0. */
    public long lines() {
        return counts.lines();
    }

    /** Returns the survey as JSON in UTF-8. */
    public byte[] toBytes() {
        return Json.toBytes(counts.store());
    }

    CorpusCounts counts() {
        return counts;
    }
}
