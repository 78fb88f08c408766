package dev.assay;

import dev.assay.internal.results.GateResult;
import dev.assay.internal.results.Overview;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** One gate's verdict on one figure. */
public final class Gate {
    private final GateResult result;

    private Gate(GateResult result) {
        this.result = result;
    }

    static List<Gate> of(Overview overview) {
        List<Gate> gates = new ArrayList<>();
        for (GateResult result : overview.gates()) {
            gates.add(new Gate(result));
        }
        return gates;
    }

    /** Returns the request's member that set the gate, such as {@code fail_under}. */
    public String name() {
        return result.gate();
    }

    /** Returns the metric, or its value, that was judged. */
    public String key() {
        return result.key();
    }

    /** Returns the system that was judged, where there are several. */
    public Optional<String> system() {
        return Optional.ofNullable(result.system());
    }

    /** Returns the group that was judged, unless it was the whole. */
    public Optional<String> group() {
        return Optional.ofNullable(result.group());
    }

    /** Returns whether the figure passed. */
    public boolean passed() {
        return result.passed();
    }

    /** Returns a sentence that says how the figure stands to its threshold. */
    public String message() {
        return result.message();
    }
}
