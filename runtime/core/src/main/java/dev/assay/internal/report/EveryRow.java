package dev.assay.internal.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.Report;
import dev.assay.api.Descriptor;
import dev.assay.internal.json.Json;
import dev.assay.internal.results.Trees;
import dev.assay.internal.spec.OpenMetric;
import dev.assay.internal.tally.Tally;
import dev.assay.spi.render.Figures;
import dev.assay.spi.render.Page;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/** The part of a page in which any row can be found. */
public final class EveryRow {
    private final List<String> names;
    private final SortedMap<Long, String> rows;
    private final long seen;
    private final long total;
    private final String by;
    private final List<?> metrics;
    private final List<Report.Warning> warnings;

    /** {@code names} is empty if there is only one system. */
    public EveryRow(Tally tally, List<OpenMetric> metrics, List<String> names, List<Report.Warning> warnings) {
        this.names = names;
        this.rows = tally.pageRows().held();
        this.seen = tally.pageRows().seen();
        this.total = tally.corpus().rows();
        this.by = tally.shape().by();
        this.metrics = rows.isEmpty()
                ? List.of()
                : metrics.stream().map(EveryRow::tree).toList();
        this.warnings = warnings;
    }

    /** Writes the rows of one system, or of a comparison, which opens on its second system against its first. */
    public void write(Page out) {
        write(1, 0, out);
    }

    /** Writes the rows of a ranking, which opens on one system against another. */
    public void write(String system, String baseline, Page out) {
        write(names.indexOf(system), names.indexOf(baseline), out);
    }

    private void write(int system, int baseline, Page out) {
        if (rows.isEmpty()) {
            return;
        }
        List<String> labels =
                names.stream().map(name -> ShortNames.of(name, names)).toList();
        Map<String, @Nullable Object> run = Trees.object("by", by, "metrics", metrics, "systems", labels);
        run.put("system", names.isEmpty() ? 0 : system);
        run.put("baseline", baseline);
        run.put("warnings", warnings.stream().map(EveryRow::tree).toList());
        out.rows(extent(), new String(Json.toBytes(run), UTF_8), rows);
    }

    private String extent() {
        if (rows.size() == total) {
            return "This page holds every row that was scored, with its texts.";
        }
        return "This page holds " + Figures.brief(rows.size()) + " of the " + Figures.rows(total)
                + (rows.size() < seen ? ": the worst on each metric, and a seeded sample of the rest." : ".")
                + (seen < total ? " An earlier release scored " + Figures.rows(total - seen) + ", and kept none." : "")
                + " The scores above are of all rows, and the counts below only of these.";
    }

    private static Object tree(OpenMetric metric) {
        Descriptor scale = metric.descriptor();
        return Trees.object(
                "key", metric.key(),
                "values", metric.layout().valueNames(),
                "sign", scale.higherIsBetter() ? 1 : -1,
                "decimals", Figures.decimals(scale, 0));
    }

    /** Includes the rows' numbers: a warning such as dominant-rows is found after the rows were stored, so they lack its code. */
    private static Object tree(Report.Warning warning) {
        return Trees.object("code", warning.code(), "message", warning.message(), "rows", warning.rows());
    }
}
