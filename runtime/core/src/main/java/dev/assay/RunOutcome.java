package dev.assay;

import dev.assay.internal.json.Json;
import dev.assay.internal.report.EveryRow;
import dev.assay.internal.results.Trees;
import dev.assay.internal.sums.Subtotal;
import dev.assay.internal.tally.Tally;
import dev.assay.spi.render.Canvas;
import dev.assay.spi.render.Document;
import dev.assay.spi.render.Figures;
import dev.assay.spi.render.Texts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the outcome of a run has, whether it is of one system or of several. */
public abstract class RunOutcome implements Outcome {
    final long skipped;
    final EveryRow everyRow;

    /** The fields that were grouped by, joined as the groups' names are. It is empty if there are none. */
    final String by;

    private final long rows;
    private final Map<String, Long> groupRows = new HashMap<>();
    private final Tally.@Nullable References references;
    private final Map<String, String> columns;
    private final Map<String, List<String>> rules;
    private final List<Report.Warning> warnings;
    private final List<Gate> gates;
    private final @Nullable List<?> perRow;

    /** Collects the warnings and the verdicts, so every score and test must have been made. {@code names} is empty if there is only one system. */
    RunOutcome(Reporter reporter, List<String> names) {
        Tally tally = reporter.tally;
        rows = tally.corpus().rows();
        skipped = tally.corpus().losses().skipped();
        by = tally.shape().by();
        for (Map.Entry<String, Subtotal> group : tally.groups().entrySet()) {
            groupRows.put(group.getKey(), group.getValue().rows());
        }
        references = tally.references();
        columns = Collections.unmodifiableMap(tally.aliasesUsed());
        rules = tally.shape().rules();
        warnings = reporter.finishWarnings(names);
        gates = reporter.gatekeeper.verdicts();
        perRow = reporter.perRow;
        everyRow = new EveryRow(tally, reporter.layout.metrics(), names, warnings);
    }

    abstract Document document();

    /** Returns each system's results on the corpus. */
    abstract List<Map<String, MetricResult>> results();

    /** Returns how many rows were read, paired if there are several systems, and not skipped. */
    public long rows() {
        return rows;
    }

    @Override
    public List<Report.Warning> warnings() {
        return warnings;
    }

    @Override
    public Map<String, String> columns() {
        return columns;
    }

    @Override
    public List<Gate> gates() {
        return gates;
    }

    @Override
    public String toJson() {
        return Json.toPrettyString(toMap());
    }

    @Override
    public String render(Format format, boolean colour) {
        if (format == Format.JUNIT) {
            return format.renderer().verdicts(gates, RunWarning.described(warnings));
        }
        return format == Format.JSON ? Format.json(toMap()) : format.renderer().render(document(), colour);
    }

    /** Returns the JSON form, around the members that hold the corpus's results and those of each group. */
    Map<String, @Nullable Object> tree(Map<String, ?> results, Map<String, ?> groups) {
        Map<String, @Nullable Object> tree = Trees.object("schema", SCHEMA, "rows", rows, "skipped", skipped);
        tree.putAll(results);
        if (!by.isEmpty()) {
            tree.put("groups", groups);
        }
        if (references != null) {
            tree.put("references", Trees.object("min", references.least(), "max", references.most()));
        }
        if (!columns.isEmpty()) {
            tree.put("columns", columns);
        }
        tree.putAll(rules);
        if (!gates.isEmpty()) {
            tree.put("gates", gates.stream().map(Gate::toMap).toList());
        }
        tree.put("warnings", RunWarning.trees(warnings));
        if (perRow != null) {
            tree.put("per_row", perRow);
        }
        return tree;
    }

    String extent() {
        return Figures.rows(rows) + (skipped == 0 ? "" : ", " + Figures.brief(skipped) + " skipped");
    }

    long rowsOf(String group) {
        return groupRows.getOrDefault(group, 0L);
    }

    String groupTitle(String name) {
        return by + ": " + Texts.orBlank(name) + " (" + Figures.rows(rowsOf(name)) + ")";
    }

    /** Writes what follows the tables in a format of plain text. */
    void writeEnd(Canvas out) {
        out.warnings(RunWarning.described(warnings));
        out.signatures(signatures());
        out.gates(gates);
    }

    /** Returns the signatures, after the number of references: a score depends on that as it does on an option. */
    List<String> signatures() {
        List<String> lines = new ArrayList<>();
        if (references != null) {
            lines.add("references in a row: " + references.least()
                    + (references.most() > references.least() ? " to " + references.most() : ""));
        }
        for (Map.Entry<String, List<String>> side : rules.entrySet()) {
            lines.add(side.getKey() + ": " + String.join(", then ", side.getValue()));
        }
        for (Map<String, MetricResult> system : results()) {
            List<String> earlier = List.copyOf(lines);
            for (MetricResult result : system.values()) {
                if (!earlier.contains(result.signature())) {
                    lines.add(result.signature());
                }
            }
        }
        return lines;
    }

    /** Joins the parts of one of a document's records. */
    static List<?> record(List<?>... parts) {
        return Stream.of(parts).flatMap(List::stream).toList();
    }
}
