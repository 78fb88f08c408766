package dev.assay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.Engine;
import dev.assay.Evaluator;
import dev.assay.Format;
import dev.assay.Outcome;
import dev.assay.Request;
import dev.assay.RowListener;
import dev.assay.Setting;
import dev.assay.api.UsageException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Runs a command that ends in a report. Its files appear only if all went well, the closing of the metrics included. */
final class Reporting {
    private static final Path STANDARD_OUTPUT = Path.of("-");

    /** What a command does with its evaluator. {@code rows} writes each row's scores, if they are wanted. */
    interface Work {
        Outcome run(Evaluator evaluator, @Nullable RowListener rows) throws IOException;
    }

    private Reporting() {}

    /** Prints the report, and returns the exit status. */
    static int run(Console console, RunOptions options, Sources sources, Work work) throws IOException {
        Request request = options.request();
        Path html = options.file(Setting.HTML);
        Path rows = options.file(Setting.PER_ROW);
        if (rows == null && options.has(Setting.KEEP)) {
            throw new UsageException("--keep copies a column to each row's scores, so add --rows OUT.");
        }
        Outcome outcome;
        try (OutputFiles outputs = new OutputFiles(sources.paths())) {
            try (Engine engine = options.plugins.engine(console);
                    Evaluator evaluator = engine.open(request)) {
                OutputStream page = html == null ? null : outputs.create(html);
                if (html != null) {
                    OutputFiles.extension(html, "--html writes a page", "html", "htm");
                }
                outcome = work.run(evaluator, rows == null ? null : rowWriter(rows, outputs, console, options));
                if (page != null) {
                    page.write(outcome.render(Format.HTML).getBytes(UTF_8));
                }
            }
            outputs.commit();
        }
        return STANDARD_OUTPUT.equals(rows) ? console.remarks(outcome) : console.report(outcome, options.format());
    }

    private static RowListener rowWriter(Path file, OutputFiles outputs, Console console, RunOptions options)
            throws IOException {
        if (file.equals(STANDARD_OUTPUT)) {
            return RowListener.writing(console.rows(), options.format() == OutputFormat.CSV ? Format.CSV : Format.JSON);
        }
        OutputStream out = outputs.create(file);
        String extension = OutputFiles.extension(file, "--rows writes CSV or JSON Lines", "csv", "jsonl", "ndjson");
        return RowListener.writing(out, extension.equals("csv") ? Format.CSV : Format.JSON);
    }
}
