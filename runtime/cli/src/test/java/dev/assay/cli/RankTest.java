package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.Difference;
import dev.assay.Engine;
import dev.assay.Evaluator;
import dev.assay.Input;
import dev.assay.Ranking;
import dev.assay.Request;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RankTest {
    @TempDir
    Path folder;

    @Test
    void fifteenSystemsAgreeWithCompareOnEveryPairInAnyOrderAndOnAnyThreads() {
        List<Input> systems = new ArrayList<>();
        for (int system = 0; system < 15; system++) {
            systems.add(Input.rows(translations(system)).named("s" + system));
        }
        Request.Builder request = Request.builder().metrics("bleu:max_ngram_order=2");

        try (Engine engine = Engine.builder().build();
                Evaluator evaluator = engine.open(request.threads(4).build())) {
            Ranking ranking = evaluator.rank(systems);

            int pairs = 0;
            for (Ranking.Entry higher : ranking.systems()) {
                for (var lower : higher.differences().entrySet()) {
                    Difference ranked = lower.getValue().get("bleu");
                    Difference compared = evaluator
                            .compare(Stream.of(lower.getKey(), higher.name())
                                    .map(name -> systems.get(Integer.parseInt(name.substring(1))))
                                    .toList())
                            .systems()
                            .get(1)
                            .differences()
                            .get("bleu");
                    assertThat(figures(ranked)).isEqualTo(figures(compared));
                    pairs++;
                }
            }
            assertThat(pairs).isEqualTo(105);
            assertThat(ranking.systems().get(14).cluster()).isBetween(2, 14);

            Collections.shuffle(systems, new Random(1));
            assertThat(engine.open(request.threads(1).build()).rank(systems).toJson())
                    .isEqualTo(ranking.toJson());
        }
    }

    @Test
    void aClusterStartsOnlyWhereAllAboveBeatAllBelowAndLowerCanBeBetter() {
        Shell shell = new Shell(folder);

        Shell.Outcome outcome = shell.json(
                "rank",
                "bad=" + wrongOn(shell, "a", 40),
                "best=" + wrongOn(shell, "b", 0),
                "close=" + wrongOn(shell, "c", 1),
                "-m",
                "wer");

        assertThat(IntStream.range(0, 3)
                        .mapToObj(i -> outcome.at("systems", i, "name") + " " + outcome.at("systems", i, "cluster")))
                .containsExactly("best 1", "close 1", "bad 2");
        assertThat((List<?>) outcome.at("pairs")).hasSize(3);
    }

    @Test
    void aFileWhoseNameHoldsAnEqualsSignIsThatFile() {
        Shell shell = new Shell(folder);
        String odd = wrongOn(shell, "lr=0.1", 0);

        assertThat(shell.json("rank", odd, wrongOn(shell, "b", 9), "-m", "wer").at("systems", 0, "name"))
                .isEqualTo(odd);
    }

    @Test
    void systemsCanComeFromOneFile() {
        Shell shell = new Shell(folder);
        String all = shell.file(
                "all.csv", "id,model,prediction,reference", "1,old,x,a", "1,new,a,a", "2,new,b,b", "2,old,b,b");

        Shell.Outcome outcome = shell.json("rank", all, "--systems-from", "model", "-m", "wer");

        assertThat(outcome.at("systems", 0, "name")).isEqualTo("new");
        assertThat(outcome.number("systems", 1, "metrics", "wer", "score")).isEqualTo(0.5);
        shell.run("rank", all).assertRefused("two systems or more", "--systems-from");
    }

    private static List<Double> figures(Difference difference) {
        return List.of(
                difference.delta(),
                difference.pValue(),
                difference.ci95().low(),
                difference.ci95().high());
    }

    private static String wrongOn(Shell shell, String name, int wrong) {
        return shell.file(
                name + ".jsonl",
                IntStream.range(0, 60)
                        .mapToObj(i -> "{'prediction': '" + (i < wrong ? "x" : "a") + "', 'reference': 'a'}")
                        .toArray(String[]::new));
    }

    /** Each system gets words wrong a little more often than the one before, in steps that grow. */
    private static List<Map<String, Object>> translations(int system) {
        Random random = new Random(system);
        return IntStream.range(0, 2000)
                .mapToObj(id -> Map.<String, Object>of(
                        "id",
                        id,
                        "reference",
                        "a b c d e f",
                        "prediction",
                        Stream.of("a", "b", "c", "d", "e", "f")
                                .map(word -> random.nextDouble() < 0.2 + system * system / 1000.0 ? "x" : word)
                                .collect(Collectors.joining(" "))))
                .toList();
    }
}
