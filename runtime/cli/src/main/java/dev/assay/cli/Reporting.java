package dev.assay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.Agreement;
import dev.assay.Engine;
import dev.assay.Evaluator;
import dev.assay.Format;
import dev.assay.Outcome;
import dev.assay.Request;
import dev.assay.RowListener;
import dev.assay.Setting;
import dev.assay.api.UsageException;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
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

        Path rows = options.file(Setting.PER_ROW);
        if (rows == null && !request.perRow() && options.has(Setting.KEEP)) {
            throw new UsageException("--keep copies a column to each row's scores, so add --rows OUT.");
        }
        Outcome outcome;
        try (OutputFiles outputs = new OutputFiles(sources.paths())) {
            try (Engine engine = options.plugins.engine(console);
                    Evaluator evaluator = engine.open(request)) {
                OutputStream page = create(options.file(Setting.HTML), outputs, "--html writes a page", "html", "htm");
                OutputStream tests = create(options.junit(), outputs, "--junit writes XML", "xml");
                outcome = work.run(evaluator, rows == null ? null : rowWriter(rows, outputs, console, options));
                write(outcome, Format.HTML, page);
                write(outcome, Format.JUNIT, tests);
            }
            outputs.commit();
        }
        Path html = options.file(Setting.HTML);
        if (html != null && !(outcome instanceof Agreement)) {
            console.note(html + " holds the input's rows. Share it only with people who may see them.");
        }
        if (options.junit() != null && outcome.gates().isEmpty()) {
            console.warning("--junit wrote no test case, as there is no gate. Add one, such as --fail-under KEY=X.");
        }
        return STANDARD_OUTPUT.equals(rows) ? console.remarks(outcome) : console.report(outcome, options.format());
    }

    private static @Nullable OutputStream create(
            @Nullable Path file, OutputFiles outputs, String written, String... extensions) throws IOException {
        if (file == null) {
            return null;
        }
        OutputStream out = outputs.create(file);
        OutputFiles.extension(file, written, extensions);
        return out;
    }

    private static void write(Outcome outcome, Format format, @Nullable OutputStream out) throws IOException {
        if (out != null) {
            // In pieces: to encode a large page at once takes three times its size.
            Writer text = new BufferedWriter(new OutputStreamWriter(out, UTF_8));
            text.append(outcome.render(format)).flush();
        }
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
