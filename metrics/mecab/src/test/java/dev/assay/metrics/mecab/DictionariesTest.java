package dev.assay.metrics.mecab;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.api.EnvironmentException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DictionariesTest {
    private static final Edition IPADIC = Japanese.edition();
    private static final List<String> FILES = List.of("sys.dic", "unk.dic", "matrix.bin", "char.bin");

    /** How much of each file is read. In the first two, descriptions of the words follow. */
    private static final int[] BYTES_READ = {17_700_672, 4_400, 3_463_716, 262_496};

    @TempDir
    Path root;

    @Test
    void looksInTheNamedFolderThenTheCacheThenALayer() {
        assertThat(Dictionaries.folders(Map.of("ASSAY_DICTIONARIES", "named", "XDG_CACHE_HOME", "cache")))
                .containsExactly(
                        Path.of("named"), Path.of("cache/assay/dictionaries"), Path.of("/opt/assay/dictionaries"));
    }

    @Test
    void theCacheIsInTheHomeThatTheShellKnows() {
        assertThat(Dictionaries.folders(Map.of("HOME", "elsewhere")))
                .startsWith(Path.of("elsewhere/.cache/assay/dictionaries"));
    }

    @Test
    void aMissingDictionaryGivesTheCommand() {
        assertThatThrownBy(() -> Dictionaries.load(Korean.edition(), List.of(root)))
                .isInstanceOf(EnvironmentException.class)
                .hasMessageEndingWith("pip install --upgrade --target \"" + root + "\" mecab-ko-dic==1.0.0");
    }

    @Test
    void anyDamageGivesOneClearMessage() throws IOException {
        Path folder = Files.createDirectories(root.resolve(IPADIC.folder()));
        for (String name : FILES) {
            Files.copy(Installed.folder(IPADIC).resolve(name), folder.resolve(name));
        }
        Random random = new Random(17);
        for (int trial = 0; trial < 100; trial++) {
            int which = random.nextInt(FILES.size());
            try (RandomAccessFile file =
                    new RandomAccessFile(folder.resolve(FILES.get(which)).toFile(), "rw")) {
                // Half of the trials hit the sizes at the start.
                int place = random.nextInt(random.nextBoolean() ? 40 : BYTES_READ[which]);
                file.seek(place);
                int right = file.read();
                file.seek(place);
                file.write(right ^ (1 + random.nextInt(255)));
                assertDamaged(FILES.get(which) + " fails its checksum");
                file.seek(place);
                file.write(right);
            }
        }
        assertThat(Lattice.morphemes(Dictionaries.load(IPADIC, List.of(root)), "船が出る"))
                .containsExactly("船", "が", "出る");

        // The last file first, so that each is in turn the first that fails.
        for (int which = FILES.size() - 1; which >= 0; which--) {
            Path path = folder.resolve(FILES.get(which));
            for (int length : new int[] {BYTES_READ[which] - 1, 100, 30, 0}) {
                try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw")) {
                    file.setLength(length);
                }
                assertDamaged(FILES.get(which) + " fails its checksum");
            }
            Files.delete(path);
            assertDamaged(FILES.get(which) + " is missing");
        }
    }

    private void assertDamaged(String cause) {
        assertThatThrownBy(() -> Dictionaries.load(IPADIC, List.of(root)))
                .isInstanceOf(EnvironmentException.class)
                .hasMessageContainingAll("is damaged", cause, "pip install");
    }
}
