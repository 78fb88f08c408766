package dev.assay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.Engine;
import dev.assay.Evaluator;
import dev.assay.Format;
import dev.assay.Outcome;
import dev.assay.Request;
import dev.assay.Setting;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;

/** Runs a command that ends in a report. Its files appear only if all went well, the closing of the metrics included. */
final class Reporting {
    /** What a command does with its evaluator. */
    interface Work {
        Outcome run(Evaluator evaluator, OutputFiles outputs) throws IOException;
    }

    private Reporting() {}

    static Outcome run(Console console, RunOptions options, Sources sources, Work work) throws IOException {
        Request request = options.request();
        Path html = options.file(Setting.HTML);
        try (OutputFiles outputs = new OutputFiles(sources.paths())) {
            Outcome outcome;
            try (Engine engine = options.plugins.engine(console);
                    Evaluator evaluator = engine.open(request)) {
                OutputStream page = html == null ? null : outputs.create(html);
                if (html != null) {
                    OutputFiles.extension(html, "--html writes a page", "html", "htm");
                }
                outcome = work.run(evaluator, outputs);
                if (page != null) {
                    page.write(outcome.render(Format.HTML).getBytes(UTF_8));
                }
            }
            outputs.commit();
            return outcome;
        }
    }
}
