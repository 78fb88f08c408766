package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.Engine;
import dev.assay.Evaluator;
import dev.assay.Input;
import dev.assay.InputException;
import dev.assay.Request;
import dev.assay.api.UsageException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PairwiseTest {
    private static final List<String> WORDS =
            List.of("the The ferry ferries left leaves a big large pier, pier. \n 18 船 が 😀 İ naïve".split(" "));

    private final Engine engine = Engine.builder().build();

    @AfterEach
    void close() {
        engine.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            chrf | chrf
            chrf:word_order=2,lowercase=true,whitespace=true | chrf
            chrf:char_order=0,word_order=3,eps_smoothing=true | chrf
            bleu | bleu
            bleu:tokenize=char,max_ngram_order=9 | bleu.p7
            rouge1:stem=true | rouge1.recall
            bleu,rouge | rouge2
            rouge | rougeL.precision
            rougeLsum:compat=rouge155 | rougeLsum
            rougeW | rougeW
            rougeSU | rougeSU
            meteor | meteor
            wer | wer
            token_f1 | token_f1
            """)
    void equalsRowScoresExactly(String spec, String key) {
        List<String> candidates = texts(1, 70);
        List<String> references = texts(2, 45);
        List<Map<String, ?>> rows = new ArrayList<>();
        candidates.forEach(candidate ->
                references.forEach(reference -> rows.add(Map.of("prediction", candidate, "reference", reference))));
        Evaluator evaluator =
                engine.open(Request.builder().metrics(spec).threads(3).build());
        double[][] expected = new double[candidates.size()][references.size()];
        evaluator.score(
                Input.rows(rows),
                row -> expected[(int) (row.row() - 1) / references.size()][(int) (row.row() - 1) % references.size()] =
                        row.score(key));

        assertThat(Arrays.deepEquals(evaluator.pairwise(key, candidates, references), expected))
                .isTrue();
    }

    @Test
    void candidatesAreLinesAndReferencesAreColumns() {
        assertThat(open("rouge1").pairwise("rouge1.recall", List.of("a b", "c"), List.of("a", "a b c d", "c a")))
                .isDeepEqualTo(new double[][] {{1, 0.5, 0.5}, {0, 0.25, 0.5}});
        assertThat(open("chrf").pairwise(List.of(), List.of("a"))).isEmpty();
        assertThat(open("chrf").pairwise(List.of("a"), List.of())).isDeepEqualTo(new double[1][0]);
    }

    @Test
    void rulesApplyOnceAndColumnsNotAtAll() {
        for (String spec : List.of("rouge1", "exact_match")) {
            Request request = Request.builder()
                    .metrics(spec)
                    .column("prediction", "output")
                    .extract("boxed")
                    .extractReferences("regex:=(.*)")
                    .build();
            assertThat(engine.open(request).pairwise(List.of("\\boxed{x}", "x"), List.of("y=x", "x=y")))
                    .isDeepEqualTo(new double[][] {{1, 0}, {0, 0}});
        }
    }

    @Test
    void refusalsNameTheirCause() {
        List<String> one = List.of("a");
        assertThatThrownBy(() -> open("rouge").pairwise(one, one))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining("rouge1, rouge2");
        assertThatThrownBy(() -> open("bleu").pairwise("chrf", one, one))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining("bleu.bp");
        assertThatThrownBy(() -> open("rougeL").pairwise(List.of("a", "b"), List.of("a", "b", "c ".repeat(50_001))))
                .isInstanceOf(InputException.class)
                .hasMessageStartingWith("candidate 1 with reference 3: ");
        assertThatThrownBy(() -> open("bleu").pairwise(List.of("a", "b".repeat(4_000_001)), one))
                .isInstanceOf(InputException.class)
                .hasMessageStartingWith("candidate 2: ");
        List<String> many = Collections.nCopies(100_000, "a");
        assertThatThrownBy(() -> open("bleu").pairwise(many, many))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("fewer candidates");
    }

    @Test
    void stopsWhenCancelled() {
        AtomicInteger looks = new AtomicInteger();
        RuntimeException clientLeft = new IllegalStateException("the client left");
        Request request = Request.builder()
                .metrics("chrf")
                .checkpoint(() -> {
                    if (looks.incrementAndGet() > 20) {
                        throw clientLeft;
                    }
                })
                .build();
        assertThatThrownBy(() -> engine.open(request).pairwise(texts(1, 100), texts(2, 100)))
                .isSameAs(clientLeft);
    }

    private Evaluator open(String spec) {
        return engine.open(Request.builder().metrics(spec).build());
    }

    private static List<String> texts(int seed, int count) {
        Random random = new Random(seed);
        List<String> texts = new ArrayList<>(List.of("", " \u00A0", "?"));
        while (texts.size() < count) {
            texts.add(random.ints(1 + random.nextInt(texts.size() % 20 == 0 ? 300 : 12), 0, WORDS.size())
                    .mapToObj(WORDS::get)
                    .collect(Collectors.joining(" ")));
        }
        return texts;
    }
}
