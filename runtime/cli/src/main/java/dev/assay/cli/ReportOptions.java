package dev.assay.cli;

import dev.assay.Request;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags that {@code score}, {@code compare} and {@code rank} share. */
final class ReportOptions {
    @Option(
            names = "--by",
            paramLabel = "FIELD",
            description = "Also score each value of a field. Repeat the flag to combine fields.")
    List<String> by = new ArrayList<>();

    @Option(names = "--ci", description = "Add 95%% intervals, which are seeded. Compare and rank always have them.")
    boolean ci;

    @Option(
            names = "--cluster",
            paramLabel = "FIELD",
            description =
                    "Have intervals and tests treat rows that share a value as one. By default, rows that share an id.")
    @Nullable
    String cluster;

    @Option(names = "--html", paramLabel = "OUT", description = "Write the report as one self-contained page.")
    @Nullable
    Path html;

    @Mixin
    GateOptions gates = new GateOptions();

    Request.Builder addTo(Request.Builder request) {
        gates.addTo(request);
        return request.by(by.toArray(new String[0])).ci(ci).cluster(cluster).html(html != null);
    }
}
