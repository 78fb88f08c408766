package dev.assay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which rows meet, through the public API. In the texts, ~ is a line feed. */
class MatchingTest {
    private static final Engine ENGINE = Engine.builder().terms(Terms.FLAGS).build();
    private static final List<String> USUAL_IDS =
            List.of("id", "question_id", "problem_id", "prompt_id", "item_id", "idx", "uid");

    @TempDir
    Path folder;

    private int files;

    @AfterAll
    static void closeEngine() {
        ENGINE.close();
    }

    /** A question, its right answer, and what each of three systems said. */
    private record Item(int number, String gold, List<String> answers) {}

    /** How one file shows which question a row is. */
    private record Layout(String idName, boolean countsItsRows, boolean hasQuestion, boolean shuffled, int shards) {}

    @Test
    void shufflingRenamingOrShardingGivesTheSameScoresOrARefusal() throws IOException {
        int scored = 0;
        for (int seed = 0; seed < 120; seed++) {
            Random random = new Random(seed);
            List<Item> items = items(random);
            // Ids that only count each file's rows say nothing, so then the question must.
            boolean counters = random.nextInt(3) == 0;
            boolean hasQuestion = counters || random.nextBoolean();
            List<Layout> layouts = new ArrayList<>();
            for (int i = 0; i < 4; i++) {
                String id =
                        hasQuestion && random.nextInt(4) == 0 ? null : USUAL_IDS.get(random.nextInt(USUAL_IDS.size()));
                layouts.add(new Layout(id, counters, hasQuestion, random.nextBoolean(), 1 + random.nextInt(12)));
            }
            boolean apart = random.nextBoolean();
            Input gold = write(items, layouts.get(3), random, "reference", item -> item.gold());
            List<Input> systems = new ArrayList<>();
            List<Double> expected = new ArrayList<>();
            for (int i = 0; i < 3; i++) {
                int system = i;
                Input own = write(
                        items,
                        layouts.get(i),
                        random,
                        apart ? "prediction" : "prediction,reference",
                        item -> item.answers().get(system) + (apart ? "" : "," + item.gold()));
                systems.add((apart ? own.withReferences(gold) : own).named("s" + i));
                expected.add(items.stream()
                                .filter(item -> item.answers().get(system).equals(item.gold()))
                                .count()
                        / (double) items.size());
            }
            boolean plain = !counters && layouts.stream().allMatch(layout -> layout.idName() != null);
            try (Evaluator evaluator = ENGINE.open(request().build())) {
                assertThat(evaluator.score(systems.get(0)).score("exact_match"))
                        .as("seed %d", seed)
                        .isEqualTo(expected.get(0));
                Comparison comparison = evaluator.compare(systems);
                assertThat(comparison
                                .systems()
                                .get(2)
                                .differences()
                                .get("exact_match")
                                .delta())
                        .as("seed %d", seed)
                        .isEqualTo(expected.get(2) - expected.get(0));
                assertThat(pValue(comparison))
                        .as("seed %d", seed)
                        .isCloseTo(exactlyMatched(evaluator, items), within(0.04));
                evaluator
                        .rank(systems)
                        .systems()
                        .forEach(system -> assertThat(
                                        system.metrics().get("exact_match").score())
                                .isEqualTo(expected.get(system.name().charAt(1) - '0')));
                scored++;
            } catch (InputException e) {
                assertThat(plain)
                        .as("seed %d: true ids were refused: %s", seed, e.getMessage())
                        .isFalse();
            }
        }
        assertThat(scored).isBetween(40, 110);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            clip,prediction~b.wav,B~a.wav,A                 | clip,reference~a.wav,A~b.wav,B                     | --column id=clip
            name,prediction~b.wav,B~a.wav,A                 | file,reference~a.wav,A~b.wav,B                     | "name" are in another order
            id,prompt,prediction~0,How?,B~1,Why?,A          | id,question,reference~0,Why?,A~1,How?,B            | "prompt" are in another order
            topic,prediction~x,A~x,A~y,B~y,B                | topic,reference~y,B~x,A~y,B~x,A                    | "topic" are in another order
            id,prediction~0,A~0,B                           | id,reference~0,B~0,A                               | --column 'id=[split,id]'
            id,prediction~0,A                               | id,split,reference~0,dev,B~0,test,A                | different values of "split"
            id,prediction~0,A~0,A~1,B                       | id,reference~0,A~0,A~0,A~1,B                       | numbers of rows
            id,prediction~run,A                             | id,reference~run,A~run,A~run,A                     | numbers of rows
            id,prediction~0,A                               | id,reference~0,A~1,B                               | --unanswered blank
            id,doc_hash,prediction~0,aa,A                   | id,doc_hash,reference~0,bb,A                       | "doc_hash" differs
            """)
    void refusesReferencesAgainstTheEvidence(String predictions, String gold, String message) {
        assertThatThrownBy(() -> score(request(), csv(predictions).withReferences(csv(gold))))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void obeysWhoeverSaysHowRowsMeetAndWarns() throws IOException {
        Input rows = csv("id,clip,prediction~1,b.wav,B~0,a.wav,A")
                .withReferences(csv("id,clip,reference~0,a.wav,A~1,b.wav,B"));

        assertThat(score(request(), rows).score("exact_match")).isEqualTo(1);
        Report byOrder = score(request().match(Request.Match.ORDER), rows);
        assertThat(byOrder.score("exact_match")).isZero();
        assertThat(byOrder.warnings()).extracting(warning -> warning.code()).contains("order-differs");
    }

    @Test
    void takesNoColumnThatRightlyDiffersForEvidence() {
        Random random = new Random(3);
        List<Input> systems = new ArrayList<>();
        List<Integer> finished = new ArrayList<>(IntStream.range(0, 200).boxed().toList());
        for (String name : List.of("old", "new")) {
            Collections.shuffle(finished, random);
            systems.add(rows(
                    200,
                    i -> Map.of(
                            "prediction",
                            random.nextBoolean() ? "yes" : "no",
                            "reference",
                            i % 2 == 0 ? "yes" : "no",
                            "model",
                            name,
                            "run_id",
                            name + "-" + i,
                            "steps",
                            random.nextInt(300),
                            "prompt",
                            "Template " + random.nextInt(2),
                            "wording",
                            name + " asks " + i,
                            "outcome",
                            finished.get(i) < 100 ? "kept" : "dropped",
                            "ms",
                            finished.get(i) + ".5",
                            "seen",
                            "2026-03-01T10:0" + finished.get(i) / 60 + ":" + finished.get(i) % 60)));
        }
        try (Evaluator evaluator = ENGINE.open(request().build())) {
            assertThat(evaluator.compare(systems).systems()).hasSize(2);
        }
    }

    @Test
    void takesALabelForEvidenceOnlyIfOneFileHasTheOthersReordered() throws IOException {
        Input old = csv("label~1~1~0~0~0~1");

        try (Evaluator evaluator =
                ENGINE.open(Request.builder().metrics("value:field=label").build())) {
            assertThat(evaluator.compare(List.of(old, csv("label~0~1~1~1~0~1"))).rows())
                    .isEqualTo(6);
            assertThatThrownBy(() -> evaluator.compare(List.of(old, csv("label~0~1~1~0~0~1"))))
                    .hasMessageContaining("another order");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "case": 10#                                      | case
            "request_id": "r#"                               | request_id
            "order_id": #                                    | order_id
            "context": "Passage #."                          | context
            "meta": {"worker": 1, "id": "k#"}                | meta.id
            "messages": [{"role": "user", "content": "Q#?"}] | messages
            """)
    void findsTheEvidenceInAnyKindOfColumn(String member, String column) throws IOException {
        StringBuilder answers = new StringBuilder();
        StringBuilder gold = new StringBuilder();
        for (int i = 0; i < 20; i++) {
            answers.append("{\"prediction\": \"A\", " + member.replace("#", String.valueOf(i)) + "}\n");
            gold.append("{\"reference\": \"A\", " + member.replace("#", String.valueOf(i * 7 % 20)) + "}\n");
        }
        Input rows = file("a.jsonl", answers.toString()).withReferences(file("gold.jsonl", gold.toString()));

        assertThatThrownBy(() -> score(request(), rows)).hasMessageContaining('"' + column + "\" are in another order");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            [{"role": "user", "content": [{"type": "text", "text": "Q#?"}]}]
            [{"role": "system", "content": "Be brief."}, {"role": "user", "content": [{"type": "input_text", "text": "Q#?"}]}]
            "[{'role': 'user', 'content': 'Q#?'}, {'role': 'assistant', 'content': 'A'}]"
            """)
    void findsTheSameQuestionInAnyFormOfChat(String chat) throws IOException {
        StringBuilder answers = new StringBuilder();
        StringBuilder inOrder = new StringBuilder();
        StringBuilder shuffled = new StringBuilder();
        for (int i = 0; i < 20; i++) {
            answers.append(
                    "{\"prediction\": \"A\", \"messages\": [{\"role\": \"user\", \"content\": \"Q" + i + "?\"}]}\n");
            String gold = "{\"reference\": \"A\", \"messages\": " + chat + "}\n";
            inOrder.append(gold.replace("#", String.valueOf(i)));
            shuffled.append(gold.replace("#", String.valueOf(i * 7 % 20)));
        }
        Input rows = file("a.jsonl", answers.toString());
        Input misplaced = rows.withReferences(file("shuffled.jsonl", shuffled.toString()));

        assertThat(score(request(), rows.withReferences(file("gold.jsonl", inOrder.toString())))
                        .rows())
                .isEqualTo(20);
        assertThatThrownBy(() -> score(request(), misplaced)).hasMessageContaining("\"messages\" are in another order");
    }

    @Test
    void findsTwoSwappedRowsAmongMany() {
        Input old = rows(30_000, i -> Map.of("prediction", "x", "reference", "r" + i, "note", "old " + i));
        Input swapped = rows(
                30_000,
                i -> Map.of(
                        "prediction",
                        "x",
                        "reference",
                        "r" + (i == 7 ? 29_000 : i == 29_000 ? 7 : i),
                        "note",
                        "new " + i));
        Input corrected = rows(30_000, i -> Map.of("prediction", "x", "reference", i == 7 ? "mended" : "r" + i));

        try (Evaluator evaluator = ENGINE.open(request().build())) {
            assertThatThrownBy(() -> evaluator.compare(List.of(old, swapped)))
                    .hasMessageContaining("the references are in another order");
            assertThat(evaluator.compare(List.of(old, corrected)).warnings())
                    .extracting(warning -> warning.code())
                    .contains("references-differ");
        }
    }

    @Test
    void refusesSystemsWhoseIdsRestartOrWhoseTestSetsDiffer() {
        try (Evaluator evaluator = ENGINE.open(request().build())) {
            Input restarting = rows(6, i -> Map.of("id", i % 3, "prediction", "x", "reference", "r" + i));
            assertThatThrownBy(() -> evaluator.compare(List.of(restarting, restarting)))
                    .hasMessageContaining("repeats");
            assertThatThrownBy(() -> evaluator.compare(List.of(
                            rows(6, i -> Map.of("prediction", "x", "reference", "r" + i)),
                            rows(6, i -> Map.of("prediction", "x", "reference", "s" + i)))))
                    .hasMessageContaining("most rows have different references");
        }
    }

    @Test
    void leavesOutOrBlanksWhatWasNotAnsweredOnRequest() throws IOException {
        Input rows = csv("id,prediction~2,B~1,A").withReferences(csv("id,reference~1,A~2,B~3,C~4,D~3,E"));

        Report skipped = score(request().unanswered(Request.Unanswered.SKIP), rows);
        assertThat(skipped.rows()).isEqualTo(2);
        assertThat(skipped.warnings())
                .filteredOn(warning -> warning.code().equals("unanswered"))
                .singleElement()
                .satisfies(warning -> assertThat(warning.message()).contains("line 4", "id 3"))
                .satisfies(warning -> assertThat(warning.count()).isEqualTo(2));
        assertThat(score(request().unanswered(Request.Unanswered.BLANK), rows).score("exact_match"))
                .isEqualTo(0.5);
    }

    @Test
    void blanksANullAnswerButNotAMissingColumn() throws IOException {
        Request.Builder blank = request().unanswered(Request.Unanswered.BLANK);
        Input nulls = file("r.jsonl", """
                {"choices": [{"message": {"content": null}}], "answer": "A"}
                {"choices": [{"message": {"content": "B"}}], "answer": "B"}""");

        assertThat(score(blank, nulls).score("exact_match")).isEqualTo(0.5);
        assertThatThrownBy(() -> score(blank, csv("said,reference~A,A")))
                .hasMessageContaining("no field \"prediction\"");
    }

    @Test
    void choosesRowsBeforeMatchingThemOrByTheReferencesFields() throws IOException {
        Input restarting = csv("id,split,prediction~0,dev,A~0,test,x~1,test,C")
                .withReferences(csv("id,split,reference~1,test,C~0,dev,A~0,test,B"));
        assertThat(score(request().where("split", "test"), restarting).score("exact_match"))
                .isEqualTo(0.5);

        Input onlyInGold =
                csv("id,prediction~0,A~1,x").withReferences(csv("id,split,reference~0,test,A~1,dev,B~2,dev,C"));
        assertThat(score(request().where("split", "test"), onlyInGold).rows()).isEqualTo(1);

        Input gaveUp = csv("id,model,prediction~0,a,A~0,b,A~1,b,B").withReferences(csv("id,reference~0,A~1,B"));
        assertThatThrownBy(() -> score(request().where("model", "a"), gaveUp))
                .hasMessageContaining("no prediction with the id 1");
        assertThatThrownBy(() -> score(request().where("model", "B"), gaveUp))
                .hasMessageContaining("Its values include: a, b");
        assertThatThrownBy(() -> score(request().where("modle", "b"), gaveUp))
                .hasMessageContaining("no field \"modle\"");
    }

    @Test
    void takesSystemsFromAStreamThatOpensOnce() throws IOException {
        String rows = "model,id,prediction\na,0,A\nb ,1,B\nc,0,x\nb,0,A\na,1,x\nc,1,x\n";
        Input stream = Input.stream("rows.csv", new ByteArrayInputStream(rows.getBytes(UTF_8)));

        try (Evaluator evaluator = ENGINE.open(request().systemsFrom("model").build())) {
            assertThat(evaluator
                            .rank(List.of(stream.withReferences(csv("id,reference~0,A~1,B"))))
                            .systems())
                    .extracting(system -> system.name())
                    .containsExactly("b", "a", "c");
        }
    }

    @Test
    void readsAFolderInNaturalOrderWithoutBackups() {
        List<String> parts = List.of("a/2.txt", "a/10.txt", "a.txt", "part-2.csv", "part-010.csv", "part-11.csv.gz");
        List<String> all = new ArrayList<>(parts);
        all.addAll(List.of("part-2.csv~", "part-2.csv.bak", "#a.txt#", "~$book.xlsx", "_SUCCESS", ".git/HEAD"));
        Collections.shuffle(all, new Random(1));

        assertThat(Input.filesOf("out", all)).isEqualTo(parts);
    }

    @ParameterizedTest
    @CsvSource({
        "a.jsonl.gz, same rows",
        "a.csv, same rows",
        "a copy.jsonl, same rows",
        "a (1).jsonl, same rows",
        "_delta_log/0.json, Delta"
    })
    void refusesAFolderThatWouldCountRowsTwice(String other, String message) {
        assertThatThrownBy(() -> Input.filesOf("out", List.of("a.jsonl", other)))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void refusesAFileThatIsNamedTwice() throws IOException {
        Path file = Files.writeString(folder.resolve("a.csv"), "prediction,reference\nA,A\n");
        Files.createSymbolicLink(folder.resolve("latest.csv"), file);

        assertThatThrownBy(() -> score(request(), Input.file(folder))).hasMessageContaining("count twice");
    }

    @Test
    void warnsOfAWrongColumnOrFileOnlyIfEveryRowShowsIt() {
        Input copied = rows(2000, i -> Map.of("prediction", "r" + i, "reference", "r" + i))
                .named("copied");
        Input nearly = rows(2000, i -> Map.of("prediction", "r" + Math.min(i, 1998), "reference", "r" + i));

        try (Evaluator evaluator = ENGINE.open(request().build())) {
            Partial part = Partial.fromBytes(evaluator.tally(copied).toBytes());
            assertThat(evaluator.report(part).warnings())
                    .extracting(warning -> warning.code())
                    .containsExactly("same-as-reference");
            assertThat(evaluator.report(part.plus(evaluator.tally(nearly))).warnings())
                    .isEmpty();
            assertThat(evaluator
                            .compare(List.of(nearly.named("old"), copied, nearly.named("new")))
                            .warnings())
                    .extracting(warning -> warning.message().substring(0, 26))
                    .containsExactly("Every prediction of copied", "old and new have the same ");
        }
    }

    private static Request.Builder request() {
        return Request.builder().metrics("exact_match");
    }

    private static Report score(Request.Builder request, Input input) {
        try (Evaluator evaluator = ENGINE.open(request.build())) {
            return evaluator.score(input);
        }
    }

    private static Input rows(int count, IntFunction<Map<String, ?>> row) {
        return Input.rows(IntStream.range(0, count).mapToObj(row).toList());
    }

    private Input csv(String text) throws IOException {
        return file("f" + files++ + ".csv", text.replace('~', '\n'));
    }

    private Input file(String name, String text) throws IOException {
        return Input.file(Files.writeString(folder.resolve(name), text));
    }

    private static List<Item> items(Random random) {
        int kinds = random.nextBoolean() ? 2 : 1000;
        List<Item> items = new ArrayList<>();
        for (int i = 0, count = 12 + random.nextInt(80); i < count; i++) {
            String gold = "g" + random.nextInt(kinds);
            items.add(new Item(
                    i,
                    gold,
                    Stream.generate(() -> random.nextBoolean() ? gold : "g" + random.nextInt(kinds))
                            .limit(3)
                            .toList()));
        }
        return items;
    }

    private Input write(List<Item> items, Layout layout, Random random, String columns, Function<Item, String> cells)
            throws IOException {
        List<Item> order = new ArrayList<>(items);
        if (layout.shuffled()) {
            Collections.shuffle(order, random);
        }
        Path shards = Files.createDirectory(folder.resolve("f" + files++));
        boolean restarts = random.nextBoolean();
        for (int shard = 0; shard < layout.shards(); shard++) {
            StringBuilder text = new StringBuilder((layout.idName() == null ? "" : layout.idName() + ",")
                    + (layout.hasQuestion() ? "question," : "") + columns + "\n");
            int start = shard * order.size() / layout.shards();
            for (int i = start; i < (shard + 1) * order.size() / layout.shards(); i++) {
                Item item = order.get(i);
                int id = !layout.countsItsRows() ? item.number() : restarts ? i - start : i;
                text.append(layout.idName() == null ? "" : id + ",")
                        .append(layout.hasQuestion() ? "What is " + item.number() + "?," : "")
                        .append(cells.apply(item))
                        .append('\n');
            }
            Files.writeString(shards.resolve("part-" + shard + ".csv"), text);
        }
        return Input.file(shards);
    }

    private static double pValue(Comparison comparison) {
        return comparison.systems().get(2).differences().get("exact_match").pValue();
    }

    /** The p-value depends on which rows are partners, as the scores do not. Its random draws follow the rows' order. */
    private static double exactlyMatched(Evaluator evaluator, List<Item> items) {
        return pValue(evaluator.compare(IntStream.range(0, 3)
                .mapToObj(system -> rows(
                        items.size(),
                        i -> Map.of(
                                "prediction",
                                items.get(i).answers().get(system),
                                "reference",
                                items.get(i).gold())))
                .toList()));
    }
}
