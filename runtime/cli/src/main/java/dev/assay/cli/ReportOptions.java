package dev.assay.cli;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags that {@code score} and {@code compare} share. */
final class ReportOptions {
    @Option(names = "--by", paramLabel = "FIELD", description = "Also score each value of a field.")
    @Nullable
    String by;

    @Option(
            names = "--ci",
            description = "Add 95%% bootstrap intervals, which are seeded. A comparison always has them.")
    boolean ci;

    @Option(
            names = "--html",
            paramLabel = "OUT",
            description = "Write one self-contained page, with histograms and the worst rows.")
    @Nullable
    Path html;

    @Mixin
    Gates gates = new Gates();
}
