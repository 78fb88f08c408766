package dev.assay.cli;

import dev.assay.api.UsageException;
import dev.assay.internal.run.Settings;
import dev.assay.internal.spec.Host;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags of every command that runs metrics. */
final class RunOptions {
    private static final int MOST_THREADS = 1024;

    enum OnError {
        FAIL,
        SKIP
    }

    @Option(
            names = {"-m", "--metric"},
            paramLabel = "SPEC",
            description =
                    "Metrics with their options, such as bleu,rougeL:stem=true or mrr@10. Without this, the rows' fields decide.")
    List<String> specs = new ArrayList<>();

    @Option(names = "--format", paramLabel = "FORMAT", description = "table (the default), json, csv or markdown.")
    Format format = Format.TABLE;

    @Option(
            names = "--column",
            paramLabel = "FIELD=NAME",
            description = "Where a field is. A path such as outputs[0].text reaches into nested JSON.")
    Map<String, String> columns = new LinkedHashMap<>();

    @Option(
            names = "--on-error",
            paramLabel = "ACTION",
            description = "What a bad row does: fail (the default), or skip, which counts and names it.")
    OnError onError = OnError.FAIL;

    @Option(
            names = "--threads",
            paramLabel = "N",
            description = "Workers; one for each core by default. The report is the same for any number.")
    int threads = Runtime.getRuntime().availableProcessors();

    @Mixin
    PluginOptions plugins = new PluginOptions();

    Host host(Console console) {
        if (threads < 1 || threads > MOST_THREADS) {
            throw new UsageException("--threads takes a number from 1 to " + MOST_THREADS + ".");
        }
        return Host.local(threads, console.progress());
    }

    Settings settings(@Nullable String by, boolean ci, boolean page) {
        return new Settings(by, onError == OnError.SKIP, ci, page, columns);
    }
}
