package dev.assay;

import dev.assay.internal.report.Block;
import dev.assay.internal.report.RowSection;
import dev.assay.internal.report.ShortNames;
import dev.assay.spi.render.Canvas;
import dev.assay.spi.render.Cell;
import dev.assay.spi.render.Document;
import dev.assay.spi.render.Figures;
import dev.assay.spi.render.Page;
import dev.assay.spi.render.Table;
import dev.assay.spi.render.Texts;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Lays out the report on one system. */
record ReportDocument(ScoreReport report) implements Document {
    @Override
    public void write(Canvas out) {
        Table table = new Table(List.of("metric", "score", "95% interval", "", "details"));
        for (Map.Entry<String, MetricResult> entry : report.metrics().entrySet()) {
            MetricResult result = entry.getValue();
            Cell score = result.cell(result.decimals());
            table.add(List.of(
                    Cell.text(entry.getKey()),
                    score.with("").in(Cell.Tone.STRONG),
                    Cell.figure(score.remark()),
                    Cell.text(result.direction()).in(Cell.Tone.FAINT),
                    Cell.text(String.join("  ", result.details()))));
        }
        out.table(table);
        if (!report.by.isEmpty()) {
            out.table(groups());
        }
        out.extent(report.extent());
        report.writeEnd(out);
    }

    @Override
    public void writePage(Page out) {
        String title = ShortNames.of(report.title, List.of(report.title));
        out.title(title, title, List.of(), report.extent());
        out.gates(report.gates());
        List<List<Cell>> cards = new ArrayList<>();
        report.withIntervals.forEach((key, result) -> {
            Cell name = Cell.text(key).with(result.direction()).linkedTo(RowSection.anchorOf(key, report.sections));
            Stream<Cell> details = result.details().stream().map(Cell::text);
            cards.add(Stream.concat(Stream.of(name, result.cell(result.decimals())), details)
                    .toList());
        });
        out.cards(cards);
        out.warnings(RunWarning.described(report.warnings()));
        if (!report.by.isEmpty()) {
            out.heading("By " + report.by);
            out.table(groups());
        }
        writeDetails(out);
        report.everyRow.write(out);
        RowSection.write(report.sections, out);
        out.signatures(report.signatures());
    }

    @Override
    public List<List<?>> records() {
        List<List<?>> lines = new ArrayList<>();
        lines.add(List.of("metric", "score", "ci95_low", "ci95_high", "rows", "by", "group", "signature"));
        addRecords(report.metrics(), List.of(report.rows(), "", ""), lines);
        report.groups()
                .forEach((name, group) -> addRecords(group.metrics(), List.of(group.rows(), report.by, name), lines));
        return lines;
    }

    /** Metrics that count the same categories, as accuracy and macro-F1 do, share one section. */
    private void writeDetails(Page out) {
        Map<List<?>, List<String>> keysByContent = new LinkedHashMap<>();
        report.details.forEach((key, blocks) -> keysByContent
                .computeIfAbsent(blocks.stream().map(Block::tree).toList(), content -> new ArrayList<>())
                .add(key));
        keysByContent.remove(List.of());
        for (List<String> keys : keysByContent.values()) {
            List<Block> blocks = Objects.requireNonNull(report.details.get(keys.get(0)));
            Cell heading = Cell.text("Details of " + String.join(", ", keys));
            out.section("", List.of(heading), () -> blocks.forEach(block -> block.writeTo(out)));
        }
    }

    private static void addRecords(Map<String, MetricResult> results, List<?> place, List<List<?>> lines) {
        results.forEach((key, result) -> {
            lines.add(RunOutcome.record(result.figures(key), place, List.of(result.signature())));
            result.values()
                    .forEach((name, value) ->
                            lines.add(RunOutcome.record(List.of(key + "." + name, value, "", ""), place, List.of(""))));
        });
    }

    private Table groups() {
        List<String> header = new ArrayList<>(List.of(report.by, "rows"));
        header.addAll(report.metrics().keySet());
        Table table = new Table(header);
        List<List<Cell>> columns = report.metrics().keySet().stream()
                .map(key -> Scores.column(report.groups().values().stream()
                        .map(group -> Objects.requireNonNull(group.metrics().get(key)))
                        .toList()))
                .toList();
        int line = 0;
        for (Map.Entry<String, ScoreReport.Subset> group : report.groups().entrySet()) {
            List<Cell> row = new ArrayList<>(List.of(
                    Cell.text(Texts.orBlank(group.getKey())),
                    Cell.figure(Figures.brief(group.getValue().rows()))));
            for (List<Cell> column : columns) {
                row.add(column.get(line));
            }
            table.add(row);
            line++;
        }
        return table;
    }
}
