package dev.assay.internal.tally;

import dev.assay.internal.fields.BoundRow;
import dev.assay.internal.sums.Warnings;
import java.util.BitSet;
import java.util.List;

/** Signs of a wrong column or file, which count only if every row shows them. Each is assumed until a row rules it out. */
public final class Mixups {
    /** A bit for each system that has a prediction which is none of its references. */
    private final BitSet answersItself = new BitSet();

    /** A bit for each pair of systems that differ on some row. */
    private final BitSet differing = new BitSet();

    /**
     * Returns these signs less those that a batch rules out, in which each row's versions lie side by side. Any thread may
     * call this. A sign that is already ruled out is not looked for again, as there is one for each pair of systems.
     */
    public Mixups lookAt(List<BoundRow> rows, int systems) {
        Mixups found = new Mixups();
        synchronized (this) {
            found.add(this);
        }
        for (int system = 0; system < systems; system++) {
            for (int i = system; i < rows.size() && !found.answersItself.get(system); i += systems) {
                found.answersItself.set(system, !rows.get(i).copiesAReference());
            }
            for (int earlier = 0; earlier < system; earlier++) {
                int pair = pair(earlier, system);
                for (int i = 0; i < rows.size() && !found.differing.get(pair); i += systems) {
                    found.differing.set(pair, !rows.get(i + system).hasSameOutputAs(rows.get(i + earlier)));
                }
            }
        }
        return found;
    }

    public synchronized void add(Mixups other) {
        answersItself.or(other.answersItself);
        differing.or(other.differing);
    }

    /** {@code names} is empty if there is only one system. */
    public void warn(long rows, List<String> names, Warnings out) {
        int copying = answersItself.nextClearBit(0);
        if (rows > 1 && copying < Math.max(1, names.size())) {
            out.addGeneral(
                    "same-as-reference",
                    "Every prediction" + (names.isEmpty() ? "" : " of " + names.get(copying))
                            + " equals its reference. Check that the right column and file were read.");
        }
        for (int system = 1; system < names.size(); system++) {
            for (int earlier = 0; earlier < system; earlier++) {
                if (!differing.get(pair(earlier, system))) {
                    out.addGeneral(
                            "same-system",
                            names.get(earlier) + " and " + names.get(system)
                                    + " have the same output on every row. Check that each is the right file.");
                }
            }
        }
    }

    /** Only one system's tally is ever stored. */
    boolean copiesReferences() {
        return !answersItself.get(0);
    }

    void load(boolean copiesReferences) {
        answersItself.set(0, !copiesReferences);
    }

    private static int pair(int earlier, int later) {
        return later * (later - 1) / 2 + earlier;
    }
}
