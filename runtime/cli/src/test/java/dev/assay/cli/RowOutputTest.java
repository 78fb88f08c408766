package dev.assay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.wire.Wire;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RowOutputTest {
    @TempDir
    Path folder;

    private Shell shell;
    private String file;

    @BeforeEach
    void write() {
        shell = new Shell(folder);
        file = shell.file(
                "rows.jsonl",
                "{'prediction': 'a', 'reference': 'a', 'lang': 'en', 'tags': ['easy', 'short']}",
                "{'prediction': 'x', 'reference': 'a', 'lang': 'de', 'tags': ['short']}");
    }

    @Test
    void refusesAnOutputWhoseNamePromisesAnotherFormat() throws IOException {
        for (String name : List.of("out.xlsx", "out.PARQUET", "out.json", "out.tsv", "out.csv.gz")) {
            shell.run("score", file, "--rows", shell.path(name)).assertRefused(name, ".csv or .jsonl");
        }
        shell.run("score", file, "--html", shell.path("out.pdf")).assertRefused("out.pdf", ".html");
        assertThat(folder.toFile().list()).containsExactly("rows.jsonl");

        for (String name : List.of("out", "out.NDJSON", "tmp.kX3mQ9aZ2b")) {
            shell.run("score", file, "--rows", shell.path(name));
            assertThat(shell.read(name)).startsWith("{\"row\":1");
        }
    }

    @Test
    void printsRowsWithTheirKeptColumnsInPlaceOfTheReport() {
        Shell.Outcome outcome = shell.run(
                "score", file, "-m", "exact_match", "--rows", "-", "--keep", "lang", "--fail-under", "exact_match=100");

        assertThat(outcome.out()
                        .lines()
                        .map(line -> Wire.read(line.getBytes(UTF_8), "a line").get("lang")))
                .containsExactly("en", "de");
        assertThat(outcome.status()).isEqualTo(1);
        shell.run("score", file, "--keep", "lang").assertRefused("--rows");
        assertThat(shell.run("score", file, "--keep", "lnag", "--rows", shell.path("out.csv"))
                        .err())
                .contains("no \"lnag\" to keep");
    }

    @Test
    void groupsByEveryCombinationOfFieldsAndTags() {
        assertThat(((Map<?, ?>) shell.json("score", file, "-m", "wer", "--by", "lang", "--by", "tags")
                                .at("groups"))
                        .keySet()
                        .toString())
                .isEqualTo("[de / short, en / easy, en / short]");
        assertThat(shell.json("score", file, "-m", "wer", "--by", "tags")
                        .number("groups", "short", "metrics", "wer", "score"))
                .isEqualTo(0.5);
    }

    @Test
    void aClosedPipeEndsQuietlyAndNeverTurnsAFailedGateIntoSuccess() throws IOException {
        assertThat(intoClosedPipe("score", file, "-m", "wer")).isEqualTo(new Shell.Outcome(0, "", ""));
        assertThat(intoClosedPipe("score", file, "-m", "wer", "--rows", "-")).isEqualTo(new Shell.Outcome(141, "", ""));
        assertThat(intoClosedPipe("score", file, "-m", "wer", "--fail-over", "wer=0")
                        .status())
                .isEqualTo(1);
    }

    @Test
    void anUnknownFlagOfCompareIsNamed() {
        shell.run("compare", file, "--baseline", file).assertRefused("--baseline");
    }

    private static Shell.Outcome intoClosedPipe(String... args) throws IOException {
        Pipe pipe = Pipe.open();
        pipe.source().close();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        try (OutputStream out = Channels.newOutputStream(pipe.sink())) {
            int status = Main.run(args, new Console(InputStream.nullInputStream(), out, err, false, false));
            return new Shell.Outcome(status, "", err.toString(UTF_8));
        }
    }
}
