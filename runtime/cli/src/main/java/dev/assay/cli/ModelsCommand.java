package dev.assay.cli;

import dev.assay.Engine;
import dev.assay.Terms;
import dev.assay.api.UsageException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code assay models pull}. */
@Command(
        mixinStandardHelpOptions = true,
        description = "Download models ahead of time, or update and mend them.",
        customSynopsis = "assay models pull ID... [--revision REV]",
        footer = {"", "Models go to the Hugging Face cache, which HF_HOME moves. Each one's folder is printed."})
final class ModelsCommand implements Subcommand {
    private final Console console;

    @Parameters(index = "0", paramLabel = "pull", hidden = true)
    String action = "";

    @Parameters(index = "1..*", paramLabel = "ID", description = "A Hugging Face model, such as roberta-large or gpt2.")
    List<String> models = new ArrayList<>();

    @Option(names = "--revision", paramLabel = "REV", description = "A branch, tag or commit. The default is main.")
    String revision = "main";

    ModelsCommand(Console console) {
        this.console = console;
    }

    @Override
    public int run() throws IOException {
        if (!action.equals("pull") || models.isEmpty()) {
            throw new UsageException("name a model to pull, as in \"assay models pull roberta-large\".");
        }
        try (Engine engine =
                Engine.builder().terms(Terms.FLAGS).progress(console.progress()).build()) {
            for (String model : models) {
                console.print(engine.pull(model, revision) + "\n");
            }
        }
        return 0;
    }
}
