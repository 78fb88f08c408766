package dev.assay.metrics.mecab;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.assay.api.Segmenter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** The real dictionaries. Outside CI, a test is skipped if they are not installed. */
final class Installed {
    private Installed() {}

    static Edition edition(String tokenizer) {
        return tokenizer.equals("ja-mecab") ? Japanese.edition() : Korean.edition();
    }

    static Path folder(Edition edition) {
        Optional<Path> folder = Dictionaries.folders(System.getenv()).stream()
                .map(root -> root.resolve(edition.folder()))
                .filter(Files::isDirectory)
                .findFirst();
        assumeTrue(
                folder.isPresent() || System.getenv("CI") != null,
                "this test needs " + edition.name() + ": see docs/metrics/tokenizers.md");
        return folder.orElseThrow();
    }

    static Segmenter open(String tokenizer) {
        folder(edition(tokenizer));
        return tokenizer.equals("ja-mecab") ? new Japanese().open() : new Korean().open();
    }
}
