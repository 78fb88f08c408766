package dev.assay.cli;

import dev.assay.Engine;
import dev.assay.Terms;
import dev.assay.api.UsageException;
import java.io.IOException;
import java.util.List;

/** {@code assay models pull}. */
final class ModelsCommand implements Subcommand {
    private final Console console;

    private final Flags.Several<String> words;
    private final Flags.One<String> revision;

    ModelsCommand(Console console, Flags flags) {
        this.console = console;
        flags.describe("Download models ahead of time, or update and mend them.")
                .customSynopsis("assay models pull ID... [--revision REV]")
                .footer("", "Models go to the Hugging Face cache, which HF_HOME moves. Each one's folder is printed.");

        words = flags.operands(String.class, "ID", "A Hugging Face model, such as roberta-large or gpt2.");
        revision = flags.one(String.class, "--revision", "REV", "A branch, tag or commit. The default is main.");
    }

    @Override
    public int run() throws IOException {
        List<String> given = words.values();
        if (given.size() < 2 || !given.get(0).equals("pull")) {
            throw new UsageException("name a model to pull, as in \"assay models pull roberta-large\".");
        }
        try (Engine engine =
                Engine.builder().terms(Terms.FLAGS).progress(console.progress()).build()) {
            for (String model : given.subList(1, given.size())) {
                console.print(engine.pull(model, revision.or("main")) + "\n");
            }
        }
        return 0;
    }
}
