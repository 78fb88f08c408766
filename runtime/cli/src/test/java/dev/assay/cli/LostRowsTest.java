package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A gate must not pass because the rows that would fail it were left out, or were too few to test. */
class LostRowsTest {
    private static final String RIGHT = "'prediction': 'yes', 'reference': 'yes'";
    private static final String WRONG = "'prediction': 'no', 'reference': 'yes'";
    private static final String BAD = "'prediction': null, 'reference': 'yes'";

    @TempDir
    Path folder;

    private Shell shell;

    @BeforeEach
    void open() {
        shell = new Shell(folder);
    }

    @Test
    void noGatePassesASystemThatIsWrongOnOrLacksMostOfWhatItsBaselineGotRight() {
        List<IntFunction<String>> ids = List.of(
                i -> "'id': " + i + ", ",
                i -> "'question_id': 'q" + i + "', ",
                i -> "'id': '', ",
                i -> "'id': 'run', ",
                i -> "");
        List<String> gates = List.of(
                "score NEW --fail-under exact_match=0.6",
                "rank OLD NEW --fail-under exact_match=0.6",
                "rank NEW OLD --fail-under exact_match=0.6",
                "compare OLD NEW --fail-under exact_match=0.6",
                "compare OLD NEW --max-drop exact_match=0.1",
                "compare OLD NEW --fail-on-regression");
        int failed = 0;
        for (int seed = 0; seed < 300; seed++) {
            Random random = new Random(seed);
            int style = seed % ids.size();
            String gate = gates.get(seed / ids.size() % gates.size());
            // A file of its own cannot show that it lacks rows, so score is given the references apart.
            boolean apart = gate.startsWith("score") || random.nextBoolean();
            String reference = apart ? "" : ", 'reference': 'yes'";
            List<String> faults = List.of("'no'", "''", "null", "absent");
            int onlyFault = random.nextInt(faults.size() + 1);
            int size = 40 + random.nextInt(60);
            List<String> gold = new ArrayList<>();
            List<String> old = new ArrayList<>();
            List<String> fresh = new ArrayList<>();
            for (int i = 0; i < size; i++) {
                String start = "{" + ids.get(style).apply(i);
                String fault = faults.get(onlyFault < faults.size() ? onlyFault : random.nextInt(faults.size()));
                gold.add(start + "'reference': 'yes'}");
                old.add(start + "'prediction': " + (i % 10 == 9 ? "'no'" : "'yes'") + reference + "}");
                if (i % 4 == 0 || !fault.equals("absent")) {
                    fresh.add(start + "'prediction': " + (i % 4 == 0 ? "'yes'" : fault) + reference + "}");
                }
            }
            if (style < 2) {
                Collections.shuffle(fresh, random);
            }
            String command = gate + " -m exact_match"
                    + (apart ? " --references GOLD --unanswered " + (random.nextBoolean() ? "skip" : "blank") : "")
                    + (random.nextInt(4) > 0 ? " --on-error skip" : "")
                    + (!gate.startsWith("score") && random.nextInt(4) > 0 ? " --unpaired skip" : "");
            shell.file("GOLD.jsonl", gold.toArray(String[]::new));
            shell.file("OLD.jsonl", old.toArray(String[]::new));
            shell.file("NEW.jsonl", fresh.toArray(String[]::new));

            Shell.Outcome outcome = run(command);

            assertThat(outcome.status())
                    .as("seed %d: %s%n%s", seed, command, outcome.err())
                    .isIn(1, 2);
            failed += outcome.status() == 1 ? 1 : 0;
            if (style < 2) {
                assertThat(run(command.replace("NEW", "OLD").replace("OLD OLD", "a=OLD b=OLD"))
                                .status())
                        .as("seed %d, with the baseline itself: %s", seed, command)
                        .isZero();
            }
        }
        assertThat(failed).as("runs that reached a verdict, not a refusal").isGreaterThan(120);
    }

    @Test
    void everyGateAllowsOneRowInTwentyToBeLost() {
        rows("OLD", 100, i -> RIGHT);
        rows("NEW", 100, i -> i < 5 ? BAD : RIGHT);
        rows("WORSE", 100, i -> i < 6 ? BAD : RIGHT);
        for (String gate : List.of(
                "score NEW --fail-under wer=0",
                "score NEW --fail-over wer=0",
                "rank OLD NEW --fail-over wer=0",
                "compare OLD NEW --max-drop wer=0",
                "compare OLD NEW --fail-on-regression")) {
            String command = gate + " -m wer --on-error skip";
            assertThat(run(command).status()).as(gate).isZero();
            assertThat(run(command.replace("NEW", "WORSE")).err()).contains("gate failed:", "6 of the 100 rows");
            assertThat(run(command.replace("NEW", "WORSE") + " --max-lost 0.06").status())
                    .as(gate)
                    .isZero();
        }
    }

    @Test
    void onlyARegressionGateExcusesRowsAndOnlyThoseThatTheBaselineAloneLost() {
        rows("HALF", 100, i -> i < 50 ? BAD : RIGHT);
        rows("WHOLE", 100, i -> RIGHT);
        String flags = " -m wer --on-error skip --fail-on-regression";

        assertThat(run("compare HALF WHOLE" + flags).status()).isZero();
        assertThat(run("compare HALF WHOLE" + flags + " --fail-over wer=0").status())
                .isEqualTo(1);
        assertThat(run("compare a=HALF b=HALF" + flags).status()).isEqualTo(1);
    }

    @Test
    void aGatedGroupMayNotLoseMoreThanTheWholeMay() {
        rows("NEW", 100, i -> "'topic': '" + (i < 10 ? "rare" : "usual") + "', " + (i < 4 ? BAD : RIGHT));
        String command = "score NEW -m wer --on-error skip --by topic --fail-over wer=0";

        assertThat(run(command).status()).isZero();
        assertThat(run(command + " --gate-groups").err()).contains("\"rare\", wer has no score for 4 of the 10 rows");
    }

    @Test
    void aMissingQueryIsLostAndAnUnjudgedOneIsNot() {
        String found = "'ranking': ['d'], 'relevant': ['d']";
        rows("UNJUDGED", 20, i -> i < 5 ? found : "'ranking': ['d'], 'relevant': []");
        rows("MISSING", 20, i -> i < 5 ? found : "'ranking': [], 'relevant': ['d']");
        rows("JUDGED", 20, i -> found);
        String flags = " -m mrr:missing=skip --fail-under mrr=0.9";

        assertThat(run("score UNJUDGED" + flags).status()).isZero();
        assertThat(run("score MISSING" + flags).err()).contains("gate failed:", "15 of the 20 rows");
        assertThat(run("compare JUDGED UNJUDGED" + flags).err()).contains("gate failed:", "15 of the 20 rows");
    }

    @Test
    void aRunInWhichAMetricScoredNoRowIsRefused() {
        rows("NEW", 3, i -> RIGHT + ", 'logprobs': []");

        run("score NEW -m wer,perplexity").assertRefused("perplexity could score no row", "ask the API for logprobs");
    }

    /** If all of n rows get worse, p is 2 / 2^n: 0.0625 for five rows, 0.031 for six, and twice that for two tests. */
    @Test
    void aRegressionGateThatCouldNeverFailIsRefused() {
        String flags = " -m wer --fail-on-regression";
        rows("OLD", 5, i -> RIGHT);
        rows("NEW", 5, i -> WRONG);
        run("compare OLD NEW" + flags).assertRefused("5 rows", "--max-drop wer=X");

        rows("OLD", 6, i -> RIGHT);
        rows("NEW", 6, i -> WRONG);
        assertThat(run("compare OLD NEW" + flags).status()).isEqualTo(1);
        run("compare OLD a=NEW b=NEW" + flags).assertRefused("corrected for 2 tests");

        rows("OLD", 50, i -> "'doc': " + i % 5 + ", " + RIGHT);
        rows("NEW", 50, i -> "'doc': " + i % 5 + ", " + WRONG);
        run("compare OLD NEW --cluster doc" + flags).assertRefused("50 rows in 5 clusters");

        rows("OLD", 50, i -> "'ranking': ['d'], 'relevant': " + (i % 10 == 0 ? "['d']" : "[]"));
        run("compare a=OLD b=OLD -m mrr --fail-on-regression").assertRefused("mrr rests on 5 rows");
    }

    @Test
    void aGroupTooSmallToTestIsNamedAndGetsNoVerdict() {
        IntFunction<String> topic = i -> "'topic': '" + (i < 4 ? "rare" : "usual") + "', ";
        rows("OLD", 50, i -> topic.apply(i) + RIGHT);
        rows("NEW", 50, i -> topic.apply(i) + (i < 4 ? WRONG : RIGHT));

        Shell.Outcome outcome =
                run("compare OLD NEW -m wer --fail-on-regression --by topic --gate-groups --format json");

        assertThat(outcome.status()).isZero();
        assertThat(outcome.err()).contains("untested", "\"rare\"").doesNotContain("\"usual\"");
        assertThat(outcome.at("gates").toString())
                .contains("\"usual\", wer equals")
                .doesNotContain("\"rare\", wer is");
    }

    private void rows(String name, int count, IntFunction<String> members) {
        shell.file(
                name + ".jsonl",
                IntStream.range(0, count)
                        .mapToObj(i -> "{'id': " + i + ", " + members.apply(i) + "}")
                        .toArray(String[]::new));
    }

    /** A word in capitals stands for the file of that name. */
    private Shell.Outcome run(String command) {
        String[] words = command.split(" ", -1);
        for (int i = 0; i < words.length; i++) {
            String name = words[i].substring(words[i].indexOf('=') + 1);
            words[i] = name.matches("[A-Z]+") ? words[i].replace(name, shell.path(name + ".jsonl")) : words[i];
        }
        return shell.run(words);
    }
}
