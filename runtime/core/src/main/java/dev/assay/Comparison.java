package dev.assay;

import dev.assay.internal.results.ComparedSystems;
import dev.assay.internal.results.Contender;
import dev.assay.internal.results.Standing;
import dev.assay.internal.results.Trees;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Some systems against a baseline, on the same rows. */
public final class Comparison implements Outcome {
    private final ComparedSystems compared;

    Comparison(ComparedSystems compared) {
        this.compared = compared;
    }

    /** Returns how many rows were paired and not skipped. */
    public long rows() {
        return compared.overview().rows();
    }

    /** Returns the systems in the order given, the baseline first. */
    public List<Entry> systems() {
        return entries(compared.corpus());
    }

    /** Returns the systems within each group. */
    public Map<String, List<Entry>> groups() {
        return ReportView.mapValues(compared.groups(), Comparison::entries);
    }

    @Override
    public List<Report.Warning> warnings() {
        return ReportView.warnings(compared.overview().warnings());
    }

    @Override
    public Map<String, String> columns() {
        return compared.overview().columns();
    }

    @Override
    public List<Gate> gates() {
        return Gate.of(compared.overview());
    }

    @Override
    public Map<String, @Nullable Object> toMap() {
        return Trees.of(compared);
    }

    @Override
    public String toJson() {
        return Json.writeIndented(toMap());
    }

    @Override
    public String render(Format format) {
        return format.renderer().render(compared);
    }

    private static List<Entry> entries(Standing standing) {
        return standing.systems().stream().map(Entry::new).toList();
    }

    /** One system's results. */
    public static final class Entry {
        private final Contender system;

        private Entry(Contender system) {
            this.system = system;
        }

        /** Returns the system's name. */
        public String name() {
            return system.name();
        }

        /** Returns each metric's result by its key. */
        public Map<String, Report.Result> metrics() {
            return ReportView.results(system.metrics());
        }

        /** Returns each metric's difference from the baseline, which itself has none. */
        public Map<String, Difference> differences() {
            return ReportView.mapValues(system.differences(), Difference::new);
        }
    }
}
