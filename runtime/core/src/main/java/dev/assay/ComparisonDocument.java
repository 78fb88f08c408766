package dev.assay;

import dev.assay.internal.report.RowSection;
import dev.assay.spi.render.Canvas;
import dev.assay.spi.render.Cell;
import dev.assay.spi.render.Document;
import dev.assay.spi.render.Figures;
import dev.assay.spi.render.Page;
import dev.assay.spi.render.Plot;
import dev.assay.spi.render.Table;
import dev.assay.spi.render.Texts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Lays out a comparison. In each list of systems, the baseline is first. */
record ComparisonDocument(Comparison comparison) implements Document {
    private static final Cell NOTHING = Cell.figure("");
    private static final Cell BASELINE =
            Cell.text("baseline").as(Cell.Role.VERDICT).in(Cell.Tone.FAINT);
    private static final String TEST = " verdict needs p below 0.05, by paired approximate randomisation";

    private record InGroup(String group, Comparison.Entry baseline, Comparison.Entry system) {}

    @Override
    public void write(Canvas out) {
        List<List<Comparison.Entry>> all = new ArrayList<>(List.of(comparison.systems()));
        out.table(table(comparison.systems()));
        comparison.groups().forEach((name, group) -> {
            out.heading(comparison.groupTitle(name));
            out.table(table(group));
            all.add(group);
        });
        out.extent(comparison.extent() + "; a" + TEST);
        Differences.footnotes(all).forEach(out::legend);
        comparison.writeEnd(out);
    }

    @Override
    public void writePage(Page out) {
        List<Comparison.Entry> systems = comparison.systems();
        Headline headline = Headline.of(comparison);
        String others = systems.size() == 2 ? systems.get(1).label : (systems.size() - 1) + " systems";
        out.title(
                others + " against " + baseline().label, headline.sentence(), headline.details(), comparison.extent());
        out.gates(comparison.gates());
        out.table(plotOfCorpus(systems));
        Differences.footnotes(List.of(systems)).forEach(out::legend);
        out.legend("Lines and brackets are 95% intervals, and each metric's best score is marked. A" + TEST + ".");
        out.warnings(RunWarning.described(comparison.warnings()));
        if (!comparison.groups().isEmpty()) {
            out.heading("By " + comparison.by);
            out.legend("The largest drops come first. One group in twenty differs by chance,"
                    + " unless the groups are gated, which corrects p across them.");
            out.table(plotOfGroups());
            Differences.footnotes(comparison.groups().values()).forEach(out::legend);
        }
        comparison.everyRow.write(out);
        RowSection.write(comparison.sections, out);
        out.signatures(comparison.signatures());
    }

    @Override
    public List<List<?>> records() {
        String header =
                "system metric score ci95_low ci95_high delta delta_ci95_low delta_ci95_high p_value p_adjusted";
        List<List<?>> lines = new ArrayList<>();
        lines.add(List.of((header + " rows by group signature").split(" ", -1)));
        addRecords(comparison.systems(), List.of(comparison.rows(), "", ""), lines);
        comparison
                .groups()
                .forEach((name, group) ->
                        addRecords(group, List.of(comparison.rowsOf(name), comparison.by, name), lines));
        return lines;
    }

    private static void addRecords(List<Comparison.Entry> systems, List<?> place, List<List<?>> lines) {
        for (Comparison.Entry system : systems) {
            system.results.forEach((key, result) -> {
                Difference test = system.differences().get(key);
                List<?> figures = test == null
                        ? Collections.nCopies(5, "")
                        : List.of(
                                test.delta(),
                                test.interval.low(),
                                test.interval.high(),
                                test.pValue(),
                                test.pAdjusted());
                lines.add(RunOutcome.record(
                        List.of(system.name()), result.figures(key), figures, place, List.of(result.signature())));
            });
        }
    }

    private static Table table(List<Comparison.Entry> systems) {
        String p = Differences.pTitle(List.of(systems));
        Table table = new Table(
                List.of("metric", "system", "score", "95% interval", "difference", "95% interval", p, "verdict"));
        systems.get(0).results.forEach((key, baseline) -> {
            List<Cell> scores = Scores.column(systems, key);
            String label = key + (baseline.direction().isEmpty() ? "" : " (" + baseline.direction() + ")");
            for (int i = 0; i < scores.size(); i++) {
                List<Cell> test = i == 0 ? List.of(NOTHING, NOTHING, BASELINE) : Differences.cells(systems.get(i), key);
                List<Cell> row =
                        new ArrayList<>(List.of(Cell.text(i > 0 ? "" : label), Cell.text(systems.get(i).label)));
                for (Cell figure : List.of(scores.get(i), test.get(0))) {
                    row.addAll(List.of(figure.with(""), Cell.figure(figure.remark())));
                }
                row.addAll(test.subList(1, 3));
                table.add(i == 0 ? Table.Line.RULED : Table.Line.PLAIN, row);
            }
        });
        return table;
    }

    private Table plotOfCorpus(List<Comparison.Entry> systems) {
        String p = Differences.pTitle(List.of(systems)).replace(' ', '\u00a0');
        Table table = new Table(List.of("system", "score", "", "difference", p, "verdict"), "metrics");
        for (String key : baseline().results.keySet()) {
            Plot scale = addTitle(table, key, 1, systems.stream().skip(1));
            List<Cell> scores = Scores.column(systems, key);
            table.add(
                    Table.Line.BASELINE,
                    List.of(Cell.text(baseline().label), scores.get(0), Cell.of(scale), NOTHING, NOTHING, BASELINE));
            for (int i = 1; i < scores.size(); i++) {
                table.add(plotted(systems.get(i), key, scale, Cell.text(systems.get(i).label), scores.get(i)));
            }
        }
        return table;
    }

    /** The largest drop comes first, so that it is the last to be left out. */
    private Table plotOfGroups() {
        List<InGroup> lines = new ArrayList<>();
        comparison
                .groups()
                .forEach((group, systems) -> systems.stream()
                        .skip(1)
                        .forEach(system -> lines.add(new InGroup(group, systems.get(0), system))));
        String p = Differences.pTitle(comparison.groups().values()).replace(' ', '\u00a0');
        Table table = new Table(List.of(comparison.by, "baseline", "system", "", "difference", p, "verdict"));
        for (String key : baseline().results.keySet()) {
            lines.sort(Comparator.comparing(
                            (InGroup line) -> !line.system().difference(key).isWorse())
                    .thenComparingDouble(line -> -line.system().difference(key).drop())
                    .thenComparing(InGroup::group));
            Plot scale = addTitle(table, key, 2, lines.stream().map(InGroup::system));
            for (InGroup line : lines) {
                List<Cell> scores = Scores.column(List.of(line.baseline(), line.system()), key);
                Cell name = Cell.text(Texts.orBlank(line.group()))
                        .with(line.system().label + ", " + Figures.rows(comparison.rowsOf(line.group())));
                table.add(plotted(
                        line.system(),
                        key,
                        scale,
                        name,
                        scores.get(0).with(""),
                        scores.get(1).with("")));
            }
        }
        return table;
    }

    /** Adds the line that names a metric and shows its scale, which it returns. */
    private Plot addTitle(Table table, String key, int scoreColumns, Stream<Comparison.Entry> systems) {
        MetricResult metric = baseline().result(key);
        Plot scale = Differences.scale(
                systems.map(system -> system.difference(key)),
                metric.descriptor().higherIsBetter());
        List<Cell> line = new ArrayList<>(Collections.nCopies(scoreColumns + 5, NOTHING));
        line.set(0, Cell.text(key).with(metric.direction()).linkedTo(RowSection.anchorOf(key, comparison.sections)));
        line.set(scoreColumns + 1, Cell.of(scale));
        table.add(Table.Line.METRIC, line);
        return scale;
    }

    private static List<Cell> plotted(Comparison.Entry system, String key, Plot scale, Cell... start) {
        Difference test = system.difference(key);
        List<Cell> line = new ArrayList<>(List.of(start));
        line.add(Cell.of(scale.with(test.delta(), test.interval.low(), test.interval.high()))
                .in(test.finding().tone));
        line.addAll(Differences.cells(system, key));
        return line;
    }

    private Comparison.Entry baseline() {
        return comparison.systems().get(0);
    }
}
