package dev.assay.internal.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.InputException;
import dev.assay.api.Field;
import dev.assay.formats.support.Reading;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Predictions and references in different files. In the texts, ~ is a line feed and ' a double quote. */
class JoinTest {
    private static final String PREDICTIONS = "{'id':2,'prediction':'b'}~{'id':1,'prediction':'a'}~";
    private static final String GOLD = "id,reference~1,A~2,B~";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            g.csv   | id,reference~1,A~2,B
            g.csv   | Gold answers,~ID;Ground Truth~2.0;B~1.0;A
            g.csv   | id,answer~001,A~002,B
            g.csv   | ,id,summary~0, 1 ,A~1,2,B
            g.txt   | id\treference~1\tA~2\tB
            g.jsonl | {'id':'1','prediction':'x','references':['A']}~{'id':'2','prediction':'y','references':['B']}
            g.jsonl | {'question_id':1,'target':'A'}~{'question_id':2,'target':'B'}
            g.json  | {'1':'A','2':['B']}
            g.json  | {'1':{'reference':'A'},'2':{'reference':'B'}}
            g.json  | {'id':{'0':1,'1':2},'reference':{'0':'A','1':'B'}}
            g.json  | {'7':{'id':1,'reference':'A'},'8':{'id':2,'reference':'B'}}
            g.json  | {'data':[{'paragraphs':[{'qas':[{'id':'1','answers':[{'text':'A'}]}]},{'qas':[{'id':'2','answers':[{'text':'B'}]}]}]}]}
            pipe    | [~{'id':1,'reference':'A'},{'id':2,'reference':'B'}]
            g.txt   | B~A
            g.csv   | reference~B~A
            """)
    void joinsAnyFormOfReferences(String name, String gold) {
        Reading rows = file("p.jsonl", PREDICTIONS).references(file(name, gold));
        assertThat(rows.texts()).containsExactly("b|B", "a|A");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "pandas.csv",
                "pandas.xlsx",
                "pandas.json",
                "pandas-index.json",
                "pandas.parquet",
                "libreoffice.xlsx"
            })
    void aSavedFileServesAsEitherSide(String name) {
        List<String> clean = saved("clean.jsonl").texts();
        assertThat(saved(name).references(saved("clean.jsonl")).texts()).isEqualTo(clean);
        assertThat(saved("clean.jsonl").references(saved(name)).texts()).isEqualTo(clean);
    }

    @Test
    void equalsAJoinInMemory() {
        Random random = new Random(11);
        Map<Integer, List<String>> gold = new HashMap<>();
        StringBuilder references = new StringBuilder();
        for (int i = 0; i < 5000; i++) {
            int id = random.nextInt(3000);
            gold.computeIfAbsent(id, unused -> new ArrayList<>()).add("é\uD800" + i);
            references.append("{'id':'%d','reference':'é\\ud800%d'}~".formatted(id, i));
        }
        List<Integer> ids = new ArrayList<>(gold.keySet());
        StringBuilder predictions = new StringBuilder("id,prediction~");
        List<String> expected = new ArrayList<>();
        for (int i = 0; i < 4000; i++) {
            int id = ids.get(random.nextInt(ids.size()));
            predictions.append(id).append(",p").append(i).append('~');
            expected.add("p" + i + "|" + String.join("|", gold.get(id)));
        }
        assertThat(file("p.csv", predictions.toString())
                        .references(file("g.jsonl", references.toString()))
                        .column("id", "id")
                        .texts()
                        .subList(0, expected.size()))
                .isEqualTo(expected);
    }

    @Test
    void keepsApartIdsThatOnlyLookLikeOneNumber() {
        Reading gold = file("g.csv", "id,reference~7,A~07,B~1.1,C");
        assertThat(file("p.csv", "id,prediction~07,b~7,a").references(gold).texts())
                .containsExactly("b|B", "a|A", "|C");
        for (String id : List.of("007", "1.10")) {
            assertThatThrownBy(file("p.csv", "id,prediction~" + id + ",x").references(gold)::texts)
                    .hasMessageContaining("p.csv, line 2: no reference has the id " + id);
        }
    }

    @Test
    void takesColumnsOfOneNameFromTheirOwnFiles() {
        Reading rows = file("p.jsonl", "{'key':'k','body':'a','model':'m'}")
                .references(Reading.of("g.csv", "key;body;tags\nk;['x', 'y'];['t']"))
                .column("id", "key")
                .column("prediction", "body")
                .column("references", "body");
        assertThat(rows.texts()).containsExactly("a|x|y");
        assertThat(rows.map(row -> List.of(row.id(), row.get(Field.text("model")), row.get(Field.texts("tags")))))
                .containsExactly(List.of("k", "m", List.of("t")));
    }

    @Test
    void asksWhetherAListIsTheAnswerWhereThePredictionIsOneToo() {
        Reading gold = Reading.of("g.csv", "id;reference\n1;['x', 'y']");
        assertThatThrownBy(Reading.of("p.csv", "id;prediction\n1;['x']").references(gold)::texts)
                .hasMessageContaining("both look like lists");
    }

    @Test
    void gathersReferencesFromSeveralFiles() {
        assertThat(file("p.jsonl", PREDICTIONS)
                        .references(file("g.csv", GOLD))
                        .references(file("h.json", "{'2.0':['C','D']}"))
                        .texts())
                .containsExactly("b|B|C|D", "a|A");
    }

    @Test
    void joinsABatchByItsCustomIdAndCocoByItsImage() {
        String reply = "{'id':'1','custom_id':'2','response':{'body':{'choices':[{'text':'b'}]}}}";
        assertThat(file("p.jsonl", reply).references(file("g.csv", GOLD)).texts())
                .containsExactly("b|B", "|A");
        String captions =
                "{'images':[{'id':5}],'annotations':[{'image_id':5,'id':1,'caption':'A'},{'image_id':5,'id':2,'caption':'B'}]}";
        assertThat(file("p.json", "[{'image_id':5,'id':2,'caption':'a'}]")
                        .references(file("g.json", captions))
                        .texts())
                .containsExactly("a|A|B");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            g.csv   | id,reference~1,A~,B                          | g.csv, line 3: "id" is missing
            g.csv   | id,reference~1.23457E+11,A                   | rounded by a spreadsheet
            g.jsonl | {'id':1,'reference':'A'}~{'id':2,'refe       | g.jsonl, line 2: malformed JSON
            g.jsonl | {'id':1,'reference':'A'}~{'id':2,'reference':null} | p.jsonl, line 1, with g.jsonl, line 2: "reference" is null
            g.csv   | reference~A                                  | p.jsonl has 2 rows, but g.csv has 1 row
            g.csv   | id,solution~1,A~2,B                          | g.csv looks like a file of rows
            g.xml   | <refset><seg>A</seg></refset>                | XML
            """)
    void namesWhatKeepsFilesFromJoining(String name, String gold, String message) {
        assertThatThrownBy(file("p.jsonl", PREDICTIONS).references(file(name, gold))::texts)
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "id,reference\n"})
    void saysThatAFileOfReferencesHasNoRows(String gold) {
        assertThatThrownBy(Reading.of("p.csv", "id,prediction\n1,a\n").references("gold.csv", gold)::texts)
                .hasMessageContaining("gold.csv has no rows");
    }

    @Test
    void refusesAJoinThatIsInDoubtUntilTheIdIsNamed() {
        Reading shuffled =
                file("p.csv", "case_no,prediction~2,b~1,a").references(file("g.csv", "case_no,reference~1,A~2,B"));
        assertThatThrownBy(shuffled::texts).hasMessageContaining("--column id=case_no");
        assertThat(shuffled.column("id", "case_no").texts()).containsExactly("b|B", "a|A");

        Reading repeated =
                file("p.csv", "doc_id,prediction~1,a~1,b").references(file("g.csv", "doc_id,reference~1,A~1,B"));
        assertThatThrownBy(repeated::texts).hasMessageContaining("the id 1 repeats, with different references");
        assertThat(repeated.column("id", "doc_id").texts()).containsExactly("a|A|B", "b|A|B");
    }

    @ParameterizedTest
    @ValueSource(strings = {"output~response", "{'city':'Oslo'}", "[{'a':1}~["})
    void leavesPlainTextAsItIs(String text) {
        List<String> expected = Stream.of(text.replace('\'', '"').split("~"))
                .map(line -> line + "|" + line)
                .toList();
        assertThat(file("p.txt", text).references(file("g.txt", text)).texts()).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"{'answer':'a'}", "{'id':1,'city':'x'}", "id,answer"})
    void refusesTextThatLooksLikeRowsUntilItsFormatIsNamed(String line) {
        Reading rows = file("p.txt", line).references(file("g.txt", "A"));

        assertThatThrownBy(rows::texts)
                .hasMessageContaining("p.txt looks like a file of rows")
                .hasMessageContaining("--input-format text");
        assertThat(rows.format("text").texts()).containsExactly(line.replace('\'', '"') + "|A");
    }

    @Test
    void pairsTranscriptsByTheirIds() {
        Reading kaldi = file("p", "s-2\tb  c~~s-1~").references(file("g", "s-1 A~s-2 B~~"));
        assertThatThrownBy(kaldi::texts).hasMessageContaining("--input-format kaldi");
        assertThat(kaldi.format("text").warnings()).isEmpty();
        assertThat(kaldi.format("kaldi").texts()).containsExactly("b  c|B", "|A");
        assertThat(file("p.trn", ";; note~b (uh) (2 -31)~(1)")
                        .references(file("g.csv", GOLD))
                        .texts())
                .containsExactly("b (uh)|B", "|A");
        assertThatThrownBy(file("p.trn", "a (1)~b").references(file("g.trn", "A (1)"))::texts)
                .hasMessageContaining("p.trn, line 2: a trn line ends in its id");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1. Boil water~2. Add tea",
                "1984 was cold~2001 was not",
                "A1~B2",
                "GPT-4 wrote it~GPT-4 did not",
                "( a~( b"
            })
    void takesNoOrdinaryWordForAnId(String text) {
        assertThat(file("p.txt", text).references(file("g.txt", text)).warnings())
                .isEmpty();
    }

    @Test
    void givesTheNamedFormatToTheFileThatItFits() {
        assertThat(file("p.jsonl", PREDICTIONS)
                        .references(file("g.tsv", "id\treference~1\t'A~2\tB'"))
                        .format("tsv-raw")
                        .texts())
                .containsExactly("b|B\"", "a|\"A");
        assertThat(file("p.md", "a\r~b\r~")
                        .references(file("g.md", "A~~B"))
                        .format("document")
                        .texts())
                .containsExactly("a\nb|A\n\nB");
    }

    private static Reading file(String name, String text) {
        return Reading.of(name, text.replace('~', '\n').replace('\'', '"'));
    }

    private static Reading saved(String name) {
        return Reading.of(name, Reading.saved(name));
    }
}
