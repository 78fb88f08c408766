package dev.assay;

import dev.assay.api.Members;
import dev.assay.api.UsageException;
import dev.assay.internal.json.Json;
import dev.assay.internal.tally.StoredTally;
import dev.assay.internal.tally.Tally;
import dev.assay.internal.tally.TallySum;

/**
 * The statistics of a part of a corpus. The parts' add up to those of the whole, to the last bit, so a corpus can be scored
 * on many machines. It is immutable.
 *
 * <p>A part whose first row was given can be added in any order. Any other is taken to follow the rows
 * that it is added to; if intervals were asked for, it then holds the statistics of each row that has no id.
 */
public final class Partial {
    final TallySum tallies;

    Partial(Tally tally) {
        this(new TallySum(tally));
    }

    private Partial(TallySum tallies) {
        this.tallies = tallies;
    }

    /** Reads what {@link #toBytes} wrote, in this release or an earlier one. */
    public static Partial fromBytes(byte[] bytes) {
        Members stored = Json.members(Caller.readJson(bytes, "a stored partial result"));
        return new Partial(Caller.ANY.worded(() -> StoredTally.load(stored)));
    }

    /**
     * Returns the sum of this part and another. Adding many takes time in proportion to what they hold. A fault in the
     * rows of the sum, such as too many groups, may show only when it is reported or stored.
     *
     * @throws UsageException if they come from different requests, or have a row in common
     */
    public Partial plus(Partial next) {
        return new Partial(Caller.ANY.worded(() -> tallies.plus(next.tallies)));
    }

    /** Returns how many rows were read and not skipped. */
    public long rows() {
        return tallies.rows();
    }

    /** Returns the part as JSON in UTF-8. With {@link Request.Builder#html}, that holds the texts of up to 22,000 rows. */
    public byte[] toBytes() {
        return Json.toBytes(StoredTally.store(Caller.ANY.worded(tallies::merged)));
    }
}
