package dev.assay.internal.formats;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.InputException;
import dev.assay.api.Field;
import dev.assay.formats.support.Reading;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the reader of TREC lines, which looks at eight bytes at a time, against splitting strings. */
class TrecFilesTest {
    /** Some start like others, and some end on either side of a multiple of eight bytes. */
    private static final String[] QUERIES = {
        "1",
        "10",
        "q123456",
        "q1234567",
        "q12345678",
        "topic-0123456789a",
        "topic-0123456789b",
        "tapic-0123456789a",
        "é"
    };

    private static final String[] ODD_NUMBERS = {"-0", "0.", ".5", "-.5", "+3", "1e-7", "2E3", "007", "1e999"};

    private final Random random = new Random(11);

    @Test
    void readsWhatSplittingEachLineGives() {
        for (int trial = 0; trial < 200; trial++) {
            // A few files fill several blocks.
            String run = run(trial < 4 ? 12_000 : 1 + random.nextInt(60));
            List<Map.Entry<String, Map<String, Double>>> expected =
                    new ArrayList<>(split(run).entrySet());

            List<Map<?, ?>> found = new ArrayList<>();
            List<String> queries = Reading.of("run", (trial % 3 == 0 ? "\uFEFF" : "") + run)
                    .qrels("qrels", expected.get(0).getKey() + " 0 d 1")
                    .map(row -> {
                        found.add((Map<?, ?>) row.get(Field.json("scores")));
                        return String.valueOf(row.id());
                    });

            assertThat(queries)
                    .isEqualTo(expected.stream().map(Map.Entry::getKey).toList());
            for (int i = 0; i < found.size(); i++) {
                Map<String, Double> scores = expected.get(i).getValue();
                // Lists compare the order and a double's every bit, and maps look each id up by its hash.
                assertThat(List.copyOf(found.get(i).entrySet()).equals(List.copyOf(scores.entrySet())))
                        .as("trial %d", trial)
                        .isTrue();
                assertThat(List.<Object>copyOf(found.get(i).values())).isEqualTo(List.copyOf(scores.values()));
                assertThat(scores.equals(found.get(i))).as("trial %d", trial).isTrue();
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            q                          | this is not a run line
            q Q0 other 1 2             | this is not a run line
            q Q0 other 1 2.5.1 t       | the score is not a number
            q Q0 other 1 - t           | the score is not a number
            q Q0 document-7 1 2 t      | the document document-7 is listed twice
            q Q0 documenté 1 2 t       | not valid UTF-8
            qé Q0 other 1 2 t          | not valid UTF-8
            """)
    void namesTheLineOfAnErrorInALaterBlock(String line, String problem) {
        StringBuilder run = new StringBuilder("# a comment\n\n");
        for (int i = 0; i < 10_000; i++) {
            run.append("q Q0 document-").append(i).append(" 1 2 t\n");
        }
        for (String end : List.of("", "\nq Q0 last 1 2 t\n")) {
            assertThatThrownBy(() -> ids((run + line + end).getBytes(ISO_8859_1)))
                    .isInstanceOf(InputException.class)
                    .hasMessageStartingWith("run, line 10003: " + problem);
        }
    }

    @Test
    void readsALineOfSixteenMebibytesAndNoLonger() {
        String start = "p Q0 d 1 2 t\nq Q0 d 1 2 " + "t".repeat((16 << 20) - 12);

        assertThat(ids((start + "\nr Q0 d 1 2 t").getBytes(ISO_8859_1))).containsExactly("p", "q", "r");
        assertThatThrownBy(() -> ids((start + "t\n").getBytes(ISO_8859_1)))
                .hasMessageStartingWith("run, line 2: the row is longer than the limit");
    }

    private static List<String> ids(byte[] run) {
        return Reading.of("run", run).qrels("qrels", "q 0 d 1").map(row -> String.valueOf(row.id()));
    }

    private static Map<String, Map<String, Double>> split(String run) {
        Map<String, Map<String, Double>> byQuery = new LinkedHashMap<>();
        for (String line : run.split("\n", -1)) {
            String[] words = line.strip().split("\\s+", -1);
            if (!line.isBlank() && !words[0].startsWith("#")) {
                byQuery.computeIfAbsent(words[0], unused -> new LinkedHashMap<>())
                        .put(words[2], Double.parseDouble(words[4]));
            }
        }
        return byQuery;
    }

    private String run(int lines) {
        StringBuilder run = new StringBuilder();
        String query = oneOf(QUERIES);
        for (int line = 0; line < lines; line++) {
            query = random.nextInt(6) == 0 ? oneOf(QUERIES) : query;
            run.append(line == 0 ? "" : rarely("\n", "\r\n", "\n\n", "\n \r\n", "\n # a note\n", " more words\n"));
            run.append(rarely("", " ", "\t"));
            for (String word : List.of(query, "Q0", id(line), Integer.toString(line), number())) {
                run.append(word).append(rarely(" ", "\t", "  ", " \f\013"));
            }
            run.append("tag");
        }
        return run + oneOf("", "\n");
    }

    private String id(int line) {
        StringBuilder id = new StringBuilder();
        for (int i = random.nextInt(20); i > 0; i--) {
            id.append(random.nextInt(40) > 0 ? oneOf("a", "!", "~", "-") : oneOf("é", "語", "😀", "\001", "\177"));
        }
        return id.append(line).toString();
    }

    /** Has up to 18 digits, which is more than a double holds. */
    private String number() {
        StringBuilder number = new StringBuilder();
        random.ints(1 + random.nextInt(18), 0, 10).forEach(number::append);
        number.insert(random.nextInt(number.length() + 1), oneOf(".", ".", ""));
        return rarely(oneOf("", "-") + number, ODD_NUMBERS);
    }

    private String rarely(String usual, String... others) {
        return random.nextInt(8) > 0 ? usual : oneOf(others);
    }

    private String oneOf(String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
