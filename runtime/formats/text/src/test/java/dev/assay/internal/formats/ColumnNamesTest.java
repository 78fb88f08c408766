package dev.assay.internal.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.api.Field;
import dev.assay.api.UsageException;
import dev.assay.formats.support.Reading;
import dev.assay.internal.fields.ChosenColumns;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ColumnNamesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'Candidate':'a','Ground Truth':'b'}                                               | Candidate | Ground Truth
            {'modelResponses':[{'response':'a'}],'referenceResponse':'b'}                      | modelResponses[0].response | referenceResponse
            {'modelResponses':[{'response':'a'}],'inputRecord':{'referenceResponse':'b'}}      | modelResponses[0].response | inputRecord.referenceResponse
            {'response':'a','reference':'b','reference_contexts':['c']}                        | response |
            {'question':'q','answer':'a','ground_truth':'b'}                                   | answer | ground_truth
            {'prediction':'a','answer':'b'}                                                    | | answer
            {'input':'q','actualOutput':'a','expectedOutput':'b'}                              | actualOutput | expectedOutput
            {'response':{'output':'a'},'expected':'b'}                                         | response.output | expected
            {'resps':[['x']],'filtered_resps':['a'],'target':'b'}                              | filtered_resps[0] | target
            {'prediction_text':'a','answers':{'text':['b'],'answer_start':[3]}}                | prediction_text | answers.text
            {'output':'a','highlights':'b','choices':['x','y']}                                | output | highlights
            {'response':{'body':{'choices':[{'message':{'content':'a'}}]}},'reference':'b'}    | response.body.choices[0].message.content |
            {'hyp':'a','ref1':null,'ref2':'b'}                                                 | hyp | [ref1,ref2]
            {'PREDICTION':'a','output':'x','Reference':'b','target':'y'}                       | |
            """)
    void findsTheUsualNamesAndSaysWhichAliasItPicked(String row, String prediction, String references) {
        Reading file = jsonLines(row);

        assertThat(file.texts()).containsExactly("a|b");
        assertThat(file.aliases().get("prediction")).isEqualTo(prediction);
        assertThat(file.aliases().get("references")).isEqualTo(references);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            output,response,reference,x           | prediction | output    | response
            Prediction,prediction,reference,x     | prediction | Prediction | prediction
            response,answer,reference,x           | prediction | response  | answer
            prediction,reference,references,x     | references | reference | references
            prediction,target,expected,x          | references | target    | expected
            prediction,answer,answer_a,answer_b   | references | answer    | [answer_a,answer_b]
            """)
    void namesRivalColumnsAndTheFlagThatSettlesIt(String header, String field, String one, String other) {
        Reading file = csv(header + "\n1,2,3,4");

        assertThatThrownBy(file::texts)
                .hasMessageContainingAll('"' + one + '"', '"' + other + '"', "--column " + field + "=" + one);
        assertThat(file.column(field, one).texts()).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " ", "  ", "# ", " %", "x", " x "})
    void passesOverAColumnWithHardlyAName(String name) {
        assertThat(jsonLines("{'" + name + "':1,'output':'a','reference':'b'}").texts())
                .containsExactly("a|b");
        assertThat(csv(name + ",output,reference\n1,a,b").texts()).containsExactly("a|b");
    }

    @Test
    void joinsNumberedReferences() {
        assertThat(csv("prediction,Reference,reference.1,Reference C,reference_id\na,b,c,d,e")
                        .texts())
                .containsExactly("a|b|c|d");
    }

    @Test
    void takesTwoColumnsOfOneNameOnlyWhenTold() {
        Reading file = csv("prediction,reference,reference\na,b,c");

        assertThatThrownBy(file::texts).hasMessageContaining("--column 'references=[reference]'");
        assertThat(file.column("references", "[reference]").texts()).containsExactly("a|b|c");
    }

    @Test
    void followsEachRowsOwnKeys() {
        assertThat(jsonLines("{'output':'a','ref':'b'}\n{'ref':'d','prediction':'c'}\n{'output':'e','ref':'f'}")
                        .texts())
                .containsExactly("a|b", "c|d", "e|f");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            outputs[0].text ; x|p
            Outputs.1.Text  ; x|q
            outputs[-1].text; x|q
            outputs[*].text ; x|p|q
            a.b             ; x|flat
            [a.b, vars.gold]; x|flat|g
            """)
    void followsAPath(String path, String texts) {
        Reading file =
                jsonLines("{'prediction':'x','outputs':[{'text':'p'},{'text':'q'}],'a.b':'flat','vars':{'gold':'g'}}");

        assertThat(file.column("reference", path).texts()).containsExactly(texts);
    }

    @ParameterizedTest
    @CsvSource({"references,outputs[2].text", "references,outputs[*].txet", "references,gold", "id,key"})
    void refusesANamedColumnThatIsNotThere(String field, String path) {
        Reading file = jsonLines("{'prediction':'x','reference':'y','outputs':[{'text':'p'}]}");

        assertThatThrownBy(file.column(field, path)::texts).hasMessageContaining("no field \"" + path + "\"");
    }

    @Test
    void refusesAFieldThatNothingReads() {
        assertThatThrownBy(() -> ChosenColumns.check(Map.of("predicton", "x"), List.of(), List.of()))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining("Did you mean prediction?");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            references ; ['b', None, 'c']   ; a|b|c
            reference  ; ['b', 'c']         ; a|b|c
            references ; [17, 18]           ; a|17|18
            reference  ; [17, 18]           ; a|[17, 18]
            reference  ; []                 ; a|[]
            references ; (1, 2)             ; a|(1, 2)
            references ; ['Hi'] he said     ; a|['Hi'] he said
            reference_1; ['b', 'c']         ; a|['b', 'c']
            answers    ; {'text': ['b']}    ; a|b
            """)
    void readsAListInACell(String column, String cell, String texts) {
        assertThat(csv("prediction;" + column + "\na;" + cell).texts()).containsExactly(texts);
    }

    @ParameterizedTest
    @ValueSource(strings = {"['b', 'cut sh", "['it's', 'b']", "['a' ... 'z']", "[‘a’, ‘b’]"})
    void refusesAListThatIsBroken(String cell) {
        assertThatThrownBy(csv("prediction;references\na;" + cell)::texts)
                .hasMessageContaining("cut short or misquoted");
    }

    @Test
    void asksWhenTheAnswerItselfMayBeAList() {
        Reading file = csv("output;expected\n['a'];['a', 'b']");

        assertThatThrownBy(file::texts).hasMessageContainingAll("references=[expected]", "references=expected[*]");
        assertThat(file.column("references", "[expected]").texts()).containsExactly("['a']|['a', 'b']");
        assertThat(file.column("references", "expected[*]").texts()).containsExactly("['a']|a|b");
    }

    @Test
    void leavesAJsonStringAloneButForTheHarnesssTarget() {
        String rows = """
                {"prediction": "a", "references": "['b', 'c']"}
                {"filtered_resps": ["a"], "target": "['b', 'c']"}
                """;

        assertThat(Reading.of("r.jsonl", rows).texts()).containsExactly("a|['b', 'c']", "a|b|c");
    }

    @Test
    void leavesAResponseThatIsJsonAlone() {
        assertThat(csv("response;reference\n{\"output\": 1};b").texts()).containsExactly("{\"output\": 1}|b");
    }

    @Test
    void readsCellsAsTheFieldAsks() {
        Reading file = csv("retrieved_context_ids;relevant;weight\n['d1', 7];{'d1': 2};1.5\n[];;-2e1\n[];d1;0");

        assertThat(file.map(row -> List.of(
                                row.get(Field.json("ranking")),
                                row.get(Field.json("relevant")),
                                row.get(Field.number("weight")))
                        .toString()))
                .containsExactly("[[d1, 7], {d1=2}, 1.5]", "[[], [], -20.0]", "[[], d1, 0.0]");
    }

    @Test
    void refusesIdsThatAreJoinedWithoutBrackets() {
        assertThatThrownBy(() -> csv("ranking;relevant\n['d1'];d1, d2").map(row -> row.get(Field.json("relevant"))))
                .hasMessageContaining("\"relevant\" is not a whole list");
    }

    private static Reading jsonLines(String rows) {
        return Reading.of("r.jsonl", rows.replace('\'', '"'));
    }

    private static Reading csv(String text) {
        return Reading.of("r.csv", text);
    }
}
