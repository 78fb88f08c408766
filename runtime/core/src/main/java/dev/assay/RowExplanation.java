package dev.assay;

import dev.assay.internal.results.ExplainedRow;
import dev.assay.internal.results.MetricResult;
import dev.assay.internal.results.Trees;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How one row comes by its scores, to check by hand. As {@link Format#HTML} it is a fragment, for a page of the caller's. */
public final class RowExplanation implements Outcome {
    private final ExplainedRow explained;

    RowExplanation(ExplainedRow explained) {
        this.explained = explained;
    }

    /** Returns the style sheet that the HTML fragment needs. */
    public static String styleSheet() {
        return Format.HTML.renderer().styleSheet();
    }

    /** Returns the row's result under each metric, by its key. */
    public Map<String, Report.Result> metrics() {
        Map<String, MetricResult> results = new LinkedHashMap<>();
        explained.parts().forEach(part -> results.put(part.key(), part.result()));
        return ReportView.results(results);
    }

    @Override
    public List<Report.Warning> warnings() {
        return ReportView.warnings(explained.warnings());
    }

    @Override
    public Map<String, String> columns() {
        return explained.columns();
    }

    @Override
    public Map<String, @Nullable Object> toMap() {
        return Trees.of(explained);
    }

    @Override
    public String toJson() {
        return Json.writeIndented(toMap());
    }

    @Override
    public String render(Format format) {
        return format.renderer().render(explained);
    }
}
