package dev.assay.internal.tally;

import dev.assay.api.UsageException;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * The immutable sum of the tallies of a corpus's parts.
 *
 * <p>Copying the sum for each new part would take time in the square of their number. So a part is checked at once, but
 * waits to be added until the waiting parts hold as much as the largest one does. The time is then linear, and the
 * memory at most twice that of the merged sum.
 */
public final class TallySum {
    private sealed interface Terms {}

    private record One(Tally tally) implements Terms {}

    /** The numbers of the second's rows rise by {@code shift}. */
    private record Two(Terms first, Terms second, long shift) implements Terms {}

    private record Shifted(Terms terms, long shift) {}

    /** What the terms hold together, and what the largest holds, by {@link Tally#size}. */
    private record Size(long all, long largest) {}

    private final String name;
    private final Shape shape;
    private final Extent extent;
    private final long rows;
    private final Terms terms;
    private final Size size;

    /** The tally must be of one system, and must not change again. */
    public TallySum(Tally tally) {
        name = tally.name();
        shape = tally.shape();
        extent = tally.extent();
        rows = tally.corpus().rows();
        terms = new One(tally);
        size = new Size(tally.size(), tally.size());
    }

    private TallySum(TallySum first, TallySum second) {
        name = first.name;
        shape = first.shapeBeside(second.shape);
        second.requireFit(shape);
        extent = first.extent.plus(second.extent);
        rows = first.rows + second.rows;
        terms = new Two(first.terms, second.terms, first.extent.shiftFor(second.extent));
        size = new Size(first.size.all + second.size.all, Math.max(first.size.largest, second.size.largest));
    }

    /** Returns the sum of this one's rows and then another's. */
    public TallySum plus(TallySum next) {
        TallySum sum = new TallySum(this, next);
        return sum.size.all < 2 * sum.size.largest ? sum : new TallySum(sum.merged());
    }

    public Shape shape() {
        return shape;
    }

    public long rows() {
        return rows;
    }

    /** Returns the sum as one tally, which the caller must not change. */
    public Tally merged() {
        return terms instanceof One one ? one.tally : addTo(new Tally(name, shape, 1, extent.placed()));
    }

    /** Returns the sum as a new tally of a whole corpus, once it is known to have the shape wanted. */
    public Tally asWhole(Shape wanted) {
        requireFit(wanted);
        return addTo(new Tally(name, wanted, 1, true));
    }

    /** It does not recurse, since the terms may nest as deep as there are parts. */
    private Tally addTo(Tally sum) {
        Deque<Shifted> left = new ArrayDeque<>();
        for (Shifted next = new Shifted(terms, 0); next != null; next = left.poll()) {
            if (next.terms instanceof Two two) {
                left.push(new Shifted(two.second, next.shift + two.shift));
                left.push(new Shifted(two.first, next.shift));
            } else {
                sum.add(((One) next.terms).tally, next.shift);
            }
        }
        sum.cover(extent);
        return sum;
    }

    /** A part with no rows had none to settle its options by, so it takes those of the other parts. */
    private Shape shapeBeside(Shape others) {
        return rows == 0 ? shape.withOptionsOf(others) : shape;
    }

    private void requireFit(Shape wanted) {
        if (!StoredTally.fits(wanted, shapeBeside(wanted))) {
            throw new UsageException(
                    "a partial result was scored with " + wanted.difference(shape)
                            + ". Score every part with the same request and release, and name any option in which they differ.");
        }
    }
}
