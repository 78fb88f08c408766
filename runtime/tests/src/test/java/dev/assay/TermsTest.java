package dev.assay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.api.Message;
import dev.assay.api.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class TermsTest {
    private static final Input WORDY = Input.rows(
            List.of(Map.of("prediction", "It is 4", "reference", "4"), Map.of("prediction", "4", "reference", "4")));
    private static final Request NUMERIC = Request.builder()
            .metrics("numeric_match")
            .failUnder("numeric_match", 0.9)
            .build();

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
    column       | id   | it's    | --column 'id=it'\\''s'   | column("id", "it's")                 | "columns": {"id": "it's"}
    column       | id   | a"b     | --column 'id=a"b'       | column("id", "a\\"b")                 | "columns": {"id": "a\\"b"}
    fail-under   | bleu | 30      | --fail-under bleu=30    | Request.Builder.failUnder("bleu", 30) | "fail_under": {"bleu": 30}
    input-format |      | tsv-raw | --input-format tsv-raw  | Request.Builder.inputFormat(TSV_RAW)  | "input_format": "tsv-raw"
    max-lost     |      | 0.1     | --max-lost 0.1          | Request.Builder.maxLost(0.1)          | "max_lost": 0.1
    rows         |      |         | --rows                  | Request.Builder.perRow                | "per_row"
    qrels        |      |         | --qrels                 | Input.withQrels                       | the judgments
    """)
    void eachCallerHasItsOwnSpelling(String name, String key, String value, String flag, String java, String json) {
        Message setting = value == null
                ? Message.setting(name)
                : key == null ? Message.setting(name, value) : Message.setting(name, key, value);

        assertThat(Stream.of(Terms.FLAGS, Terms.JAVA, Terms.JSON).map(setting::spell))
                .containsExactly(flag, java, json);
    }

    @ParameterizedTest
    @EnumSource
    void aUsersTextStaysAsItIs(Terms terms) {
        try (Engine engine = Engine.builder().terms(terms).build()) {
            Evaluator evaluator = engine.open(Request.builder().metrics("wer").build());

            assertThatThrownBy(() -> evaluator.score(Input.rows(List.of(Map.of("output --ci", "a", "reference", "a")))))
                    .hasMessageContainingAll(
                            "output --ci",
                            Message.setting("column", "prediction", "NAME").spell(terms));
        }
    }

    @Test
    void theWordAfterASettingIsNotTakenForItsValue() {
        assertThat(Message.of(Message.setting("extract"), " found no answer").spell(Terms.JSON))
                .isEqualTo("\"extract\" found no answer");
    }

    @Test
    void warningsAndGatesAreInTheCallersTerms() {
        assertThat(report(Terms.JAVA).warnings())
                .extracting(Report.Warning::message)
                .anyMatch(message -> message.contains("Request.Builder.extract(\"last-number\")"));
        assertThat(report(Terms.JAVA).gates().get(0).message()).endsWith("(Request.Builder.failUnder).");
    }

    @Test
    void aReportInJsonsTermsIsTheCommandLines() {
        assertThat(report(Terms.JSON).toJson())
                .contains("--extract last-number", "(--fail-under)")
                .isEqualTo(report(Terms.FLAGS).toJson());
    }

    @Test
    void aStoredWarningIsSpelledForWhoeverReportsIt() {
        try (Engine flags = Engine.builder().terms(Terms.FLAGS).build();
                Engine java = Engine.builder().build()) {
            byte[] stored = flags.open(NUMERIC).tally(WORDY).toBytes();

            assertThat(java.open(NUMERIC).report(Partial.fromBytes(stored)).toJson())
                    .isEqualTo(report(Terms.JAVA).toJson());
        }
    }

    @Test
    void aLongMessageKeepsItsRemedy() {
        UsageException failure = new UsageException(Message.of("x".repeat(9000), " Use ", Message.setting("by"), "."));

        assertThat(Caller.ANY.translate(failure).getMessage())
                .hasSizeLessThan(2100)
                .endsWith(" Use \"by\".");
    }

    /** A flag inside a string would reach callers that have no flags, and so would a misspelt setting. */
    @Test
    void theSourceNamesSettingsOnlyAsData() throws IOException {
        Set<String> inputs = Set.of("predictions", "references", "run", "qrels", "plugins");
        List<String> flags = Stream.concat(
                        Stream.of(Setting.values()).map(Setting::flag),
                        inputs.stream().map("--"::concat))
                .toList();
        Pattern inString = Pattern.compile("(?m)^(?!\\s*(/?\\*|//))[^\"\\n]*\".*(" + String.join("|", flags) + ")\\b");
        int named = 0;
        for (String module : List.of("../core", "../formats", "../../metrics")) {
            try (Stream<Path> files = Files.walk(Path.of(module))) {
                for (Path file : files.filter(TermsTest::isSource).toList()) {
                    String source = Files.readString(file);
                    assertThat(inString.matcher(source).find())
                            .as(file + " has a flag in a string")
                            .isFalse();
                    for (Matcher mention = Pattern.compile("Message.setting\\(\"([^\"]*)")
                                    .matcher(source);
                            mention.find();
                            named++) {
                        assertThat(flags)
                                .as(file.toString())
                                .contains("--" + mention.group(1).replace('_', '-'));
                    }
                }
            }
        }
        assertThat(named).isPositive();
    }

    private static boolean isSource(Path file) {
        return file.toString().replace('\\', '/').matches(".*/src/main/java/.*(?<!/Setting)\\.java");
    }

    private static Report report(Terms terms) {
        try (Engine engine = Engine.builder().terms(terms).build()) {
            return engine.open(NUMERIC).score(WORDY);
        }
    }
}
