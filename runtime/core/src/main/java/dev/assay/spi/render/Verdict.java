package dev.assay.spi.render;

import java.util.List;
import java.util.Optional;

/** A gate's verdict, as a renderer needs it. */
public interface Verdict {
    /** Returns the request's member that set the gate, such as {@code fail_under}. */
    String name();

    /** Returns the metric, or its value, that was judged. */
    String key();

    /** Returns the system that was judged, where there are several. */
    Optional<String> system();

    /** Returns the group that was judged, unless it was the whole. */
    Optional<String> group();

    /** Returns whether the figure passed. */
    boolean passed();

    /** Returns a sentence that says how the figure stands to its threshold. */
    String message();

    /** Returns the messages of the gates that failed. */
    static List<String> failures(List<? extends Verdict> gates) {
        return gates.stream()
                .filter(gate -> !gate.passed())
                .map(Verdict::message)
                .toList();
    }
}
