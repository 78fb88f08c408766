package dev.assay.internal.results;

import java.util.List;

/** All systems on the corpus or on one group, the baseline first. */
public record Standing(long rows, List<Contender> systems) {
    public Contender baseline() {
        return systems.get(0);
    }

    public List<Contender> others() {
        return systems.subList(1, systems.size());
    }
}
