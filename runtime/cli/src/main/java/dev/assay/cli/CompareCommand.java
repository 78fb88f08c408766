package dev.assay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.api.UsageException;
import dev.assay.internal.compare.Comparison;
import dev.assay.internal.compare.Contender;
import dev.assay.internal.formats.FileFormats;
import dev.assay.internal.formats.ParallelTextInput;
import dev.assay.internal.formats.TrecInput;
import dev.assay.internal.page.HtmlPage;
import dev.assay.internal.pairing.PairedRows;
import dev.assay.internal.rows.ByteSource;
import dev.assay.internal.rows.ReadOptions;
import dev.assay.internal.rows.RowSource;
import dev.assay.internal.run.Job;
import dev.assay.internal.run.Settings;
import dev.assay.internal.run.Tally;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code assay compare}. */
@Command(
        mixinStandardHelpOptions = true,
        sortOptions = false,
        description = "Test whether systems are better or worse than a baseline.",
        customSynopsis = "assay compare BASELINE OTHER... [--references FILE | --qrels FILE] [-m SPEC]... [FLAGS]",
        footer = {
            "",
            "Rows pair by id where there is one, else by order. Examples:",
            "  assay compare old.jsonl new.jsonl -m rougeL --fail-on-regression",
            "  assay compare a.txt b.txt c.txt --references ref.txt -m bleu,chrf --html compare.html"
        })
final class CompareCommand implements Subcommand {
    private final Console console;

    @Parameters(arity = "2..*", paramLabel = "FILE", description = "The baseline, then the other systems.")
    List<Path> files = new ArrayList<>();

    @Option(
            names = "--references",
            paramLabel = "FILE",
            description =
                    "References, one on each line; the systems are then text files too. Repeat the flag for several.")
    List<Path> references = new ArrayList<>();

    @Option(names = "--qrels", paramLabel = "FILE", description = "TREC judgments; the systems are then TREC runs.")
    @Nullable
    Path qrels;

    @Mixin
    RunOptions options = new RunOptions();

    @Mixin
    ReportOptions report = new ReportOptions();

    @Option(names = "--fail-on-regression", description = "Exit 1 if any system is significantly worse on any metric.")
    boolean failOnRegression;

    CompareCommand(Console console) {
        this.console = console;
    }

    @Override
    public int run() throws IOException {
        Comparison comparison;
        Settings settings = options.settings(report.by, true, report.html != null);
        try (Sources sources = new Sources(console);
                OutputFiles outputs = new OutputFiles(sources.paths());
                Job job = Job.open(
                        options.plugins.registry(),
                        options.specs,
                        new PairedRows(inputs(sources), settings.columns()),
                        files.size(),
                        settings,
                        options.host(console))) {
            report.gates.check(job.evaluation().vector().metrics());
            OutputStream page = report.html == null ? null : outputs.create(report.html);
            Tally tally = job.score(List.of());
            comparison = Comparison.of(files.stream().map(Path::toString).toList(), job.evaluation(), tally);
            if (page != null) {
                page.write(HtmlPage.of(job.evaluation(), tally, comparison).getBytes(UTF_8));
            }
            outputs.commit();
        }
        console.print(ComparisonView.render(comparison, options.format, console.style()));
        console.remarks(comparison.columns(), comparison.warnings());
        return Gates.announce(failures(comparison), options.format, console);
    }

    private List<RowSource> inputs(Sources sources) throws IOException {
        if (qrels != null && !references.isEmpty()) {
            throw new UsageException("give --references for text files or --qrels for TREC runs, but not both.");
        }
        List<ByteSource> shared = sources.open(qrels == null ? references : List.of(qrels));
        for (ByteSource source : shared) {
            source.keepForRereading();
        }
        ReadOptions reading = options.reading();
        List<RowSource> inputs = new ArrayList<>();
        for (ByteSource system : sources.open(files)) {
            if (qrels != null) {
                inputs.add(new TrecInput(system, shared.get(0), reading, /* judgedOnly= */ true));
            } else {
                inputs.add(
                        shared.isEmpty()
                                ? new FileFormats().rows(system, reading)
                                : new ParallelTextInput(system, shared, reading));
            }
        }
        return inputs;
    }

    /** The baseline is what there is already, so no gate applies to it. */
    private List<String> failures(Comparison comparison) {
        List<String> failures = new ArrayList<>();
        for (Contender system : comparison.corpus().others()) {
            List<String> own = new ArrayList<>(report.gates.failures(system.metrics()));
            own.addAll(failOnRegression ? Gates.regressions(system) : List.of());
            own.forEach(failure -> failures.add(system.name() + ": " + failure));
        }
        return failures;
    }
}
