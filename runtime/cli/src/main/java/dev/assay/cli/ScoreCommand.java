package dev.assay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.internal.page.HtmlPage;
import dev.assay.internal.report.CsvRowWriter;
import dev.assay.internal.report.JsonRowWriter;
import dev.assay.internal.report.Summary;
import dev.assay.internal.run.Job;
import dev.assay.internal.run.RowSink;
import dev.assay.internal.run.Tally;
import dev.assay.internal.run.Vector;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code assay score}. */
@Command(
        mixinStandardHelpOptions = true,
        sortOptions = false,
        description = "Score one system's output.",
        customSynopsis = {
            "assay score FILE|- [-m SPEC]... [FLAGS]",
            "       assay score --predictions FILE [--references FILE]... [-m SPEC]... [FLAGS]",
            "       assay score --run FILE --qrels FILE [-m SPEC]... [FLAGS]"
        },
        footer = {
            "",
            "Examples:",
            "  assay score answers.jsonl -m bleu,rougeL:stem=true --by topic",
            "  assay score --predictions hyp.txt --references ref.txt -m bleu,chrf --ci",
            "  assay score --run run.txt --qrels qrels.txt -m mrr@10,ndcg@10 --format json"
        })
final class ScoreCommand implements Subcommand {
    private final Console console;

    @Mixin
    InputOptions input = new InputOptions();

    @Mixin
    RunOptions options = new RunOptions();

    @Mixin
    ReportOptions report = new ReportOptions();

    @Option(
            names = "--rows",
            paramLabel = "OUT",
            description = "Write each row's scores: CSV if the name ends in .csv, else JSON Lines.")
    @Nullable
    Path rows;

    ScoreCommand(Console console) {
        this.console = console;
    }

    @Override
    public int run() throws IOException {
        Summary summary;
        try (Sources sources = new Sources(console);
                OutputFiles outputs = new OutputFiles(sources.paths());
                Job job = Job.open(
                        options.plugins.registry(),
                        options.specs,
                        input.open(sources, options.reading()),
                        options.settings(report.by, report.ci, report.html != null),
                        options.host(console))) {
            report.gates.check(job.evaluation().vector().metrics());
            OutputStream page = report.html == null ? null : outputs.create(report.html);
            List<RowSink> sinks = rows == null
                    ? List.of()
                    : List.of(rowWriter(rows, job.evaluation().vector(), outputs));
            Tally tally = job.score(sinks);
            summary = Summary.of(job.evaluation(), tally);
            if (page != null) {
                page.write(HtmlPage.of(
                                job.evaluation(), tally, summary, job.input().name())
                        .getBytes(UTF_8));
            }
            outputs.commit();
        }
        console.print(SummaryView.render(summary, options.format, console.style()));
        console.remarks(summary.columns(), summary.warnings());
        return Gates.announce(report.gates.failures(summary.metrics()), options.format, console);
    }

    private static RowSink rowWriter(Path path, Vector vector, OutputFiles outputs) throws IOException {
        boolean csv = path.toString().toLowerCase(Locale.ROOT).endsWith(".csv");
        return csv ? new CsvRowWriter(vector, outputs.create(path)) : new JsonRowWriter(vector, outputs.create(path));
    }
}
