package dev.assay.cli;

import dev.assay.Request;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The flags that {@code score}, {@code compare} and {@code rank} share. */
final class ReportOptions {
    private final Flags.Several<String> by;
    private final Flags.Switch ci;
    private final Flags.One<String> cluster;
    private final Flags.One<Path> html;
    private final GateOptions gates;

    ReportOptions(Flags flags) {
        by = flags.several(
                String.class, "--by", "FIELD", "Also score each value of a field. Repeat the flag to combine fields.");
        ci = flags.toggle("--ci", "Add 95%% intervals, which are seeded. Compare and rank always have them.");
        cluster = flags.one(
                String.class,
                "--cluster",
                "FIELD",
                "Have intervals and tests treat rows that share a value as one. By default, rows that share an id.");
        html = flags.one(Path.class, "--html", "OUT", "Write the report as one self-contained page.");
        gates = new GateOptions(flags);
    }

    @Nullable
    Path html() {
        return html.value();
    }

    Request.Builder addTo(Request.Builder request) {
        gates.addTo(request);
        return request.by(by.values().toArray(new String[0]))
                .ci(ci.isOn())
                .cluster(cluster.value())
                .html(html() != null);
    }
}
