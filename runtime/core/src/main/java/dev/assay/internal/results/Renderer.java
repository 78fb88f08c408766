package dev.assay.internal.results;

import dev.assay.api.UsageException;
import java.util.List;

/** Writes results in one format. The engine finds renderers with ServiceLoader. Each method refuses unless it is overridden. */
public interface Renderer {
    /** Returns the name of the format, as {@code --format} has it. */
    String format();

    /** Returns a user's text in a form that stays text in this format. */
    String escape(String text);

    default String render(Summary summary) {
        throw cannotShow("a report");
    }

    default String render(ComparedSystems comparison) {
        throw cannotShow("a comparison");
    }

    default String render(RankedSystems ranking) {
        throw cannotShow("a ranking");
    }

    default String render(ExplainedRow explanation) {
        throw cannotShow("an explanation");
    }

    default String render(MetricList metrics) {
        throw cannotShow("the list of metrics");
    }

    /** Returns what comes before the first line of per-row output. */
    default byte[] rowHeader(ScoredRow.Columns columns) {
        throw cannotShow("each row's scores");
    }

    /** Returns lines of per-row output. Several threads may call this at once. */
    default byte[] rowLines(List<ScoredRow> rows) {
        throw cannotShow("each row's scores");
    }

    /** Returns the style sheet that this format's output needs, if it needs one. */
    default String styleSheet() {
        return "";
    }

    private UsageException cannotShow(String what) {
        return new UsageException(what + " cannot be written as " + format() + ". Use json.");
    }
}
