package dev.assay.internal.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.api.Field;
import dev.assay.api.Row;
import dev.assay.formats.support.Reading;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What other tools write, and files that are not what they seem. */
class ExportsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'predict':'a','label':'b'}
            {'prediction':'a','target':'b','predict':'x','label':'y'}
            {'target':'b','output':{'choices':[{'message':{'content':'a'}}]}}
            {'target':'b','output':{'choices':[{'message':{'content':[{'reasoning':'x'},{'text':'a'}]}}]}}
            {'reference':'b','response':{'body':{'output':[{'summary':[]},{'content':[{'text':'a'}]}]}}}
            {'prediction':'a','answers':[{'text':'b','answer_start':3}]}
            {'pred_text':'a','text':'b'}
            {'prediction':['a'],'label':'b'}
            {'prediction':'a','reference':' b <OR>'}
            {'answer':'b','completion':[{'role':'assistant','content':'x'},{'role':'tool','content':'y'},{'role':'assistant','content':'a'}]}
            {'answer':'b','messages':[{'role':'user','content':'x'},{'role':'assistant','content':[{'type':'thinking','thinking':'y'},{'type':'text','text':'a'}]}]}
            {'output':{'role':'assistant','content':'a'},'reference':[{'role':'user','content':'x'},{'role':'assistant','content':'b'}]}
            {'output':[{'type':'tool_use','name':'f'},{'type':'text','text':'a'}],'reference':'b'}
            {'response':'a','messages':[{'role':'user','content':'x'}],'reference':'b'}
            """)
    void findsTheTexts(String row) {
        assertThat(jsonLines(row).texts()).containsExactly("a|b");
    }

    @Test
    void takesNoAnswersAsOneBlank() {
        assertThat(jsonLines("{'prediction':'a','answers':{'text':[]}}\n{'prediction':'b','references':[]}")
                        .map(Row::references))
                .containsExactly(List.of(""), List.of(""));
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            references ; [green tea, sencha]         ; a|green tea|sencha
            references ; ['b, c', NULL, 'it\\'s', d] ; a|b, c|it's|d
            references ; [b]                         ; a|b
            references ; [Music] hello [Applause]    ; a|[Music] hello [Applause]
            reference  ; [green tea, sencha]         ; a|[green tea, sencha]
            """)
    void readsDuckDbsLists(String column, String cell, String texts) {
        assertThat(Reading.of("r.csv", "prediction;" + column + "\na;" + cell).texts())
                .containsExactly(texts);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'retrieved_contexts':['p'],'reference_contexts':['q']                                                           | [p] [q]
            'retrieved_contexts':['p'],'reference_contexts':['q'],'retrieved_context_ids':[1]                               | [p] [q]
            'retrieved_contexts':['p'],'reference_contexts':['q'],'retrieved_context_ids':[1],'reference_context_ids':[2]   | [1] [2]
            'ranking':[1],'relevant_ids':[2]                                                                                | [1] [2]
            """)
    void holdsPassagesAgainstPassagesAndIdsAgainstIds(String members, String expected) {
        assertThat(jsonLines("{'reference':'gold'," + members + "}")
                        .map(row -> row.get(Field.json("ranking")) + " " + row.get(Field.json("relevant"))))
                .containsExactly(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            r.jsonl | {"target":"1","filtered_resps":[["-4.5","False"],["-1","True"]]} | log-likelihood
            r.dat   | <?xml version="1.0"?>~<dataset/>                                 | is XML
            r.txt   | Yes                                                              | looks like plain text
            r.txt   | The ferry leaves at nine~We wait, and wait                       | looks like plain text
            r.txt   | Yes~No                                                           | If the file is plain text
            """)
    void refusesAFormByItsName(String name, String text, String message) {
        assertThatThrownBy(Reading.of(name, text.replace('~', '\n'))::texts).hasMessageContaining(message);
    }

    @Test
    void refusesALogOnlyWhereSeveralFiltersWouldBePooled() {
        String row = "{'target':'b','filtered_resps':['a'],'filter':'%s'}\n";

        assertThat(jsonLines(row.formatted("strict").repeat(4)).texts()).hasSize(4);
        assertThatThrownBy(jsonLines(row.formatted("strict").repeat(4) + row.formatted("loose"))::texts)
                .hasMessageContainingAll("strict and loose", "--where filter=strict");
    }

    @Test
    void refusesAQuoteThatMaySwallowRowsUntilTheFormatIsNamed() {
        Reading file = Reading.of("r.tsv", "prediction\treference\n\"a\tb\nc\"\td\n");
        assertThatThrownBy(file::texts).hasMessageContainingAll("r.tsv, line 2", "tsv-raw");
        assertThat(file.format("tsv").warnings()).isEmpty();
        assertThat(file.texts()).containsExactly("a\tb\nc|d");
        assertThat(file.format("tsv-raw").texts()).containsExactly("\"a|b", "c\"|d");
        assertThat(Reading.of("r.tsv", "prediction\treference\n\"a\nb\"\tc\n").warnings())
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            "a,b~c,d~e",f       | true
            a,"b~c,d"           | true
            "a, b~c",d          | false
            "a~b",c             | false
            "f(a,b,c)~g",d      | false
            """)
    void warnsOfACellOfACsvThatHoldsWholeRows(String rows, boolean warns) {
        Reading file = Reading.of("r.csv", "prediction,reference\n" + rows.replace('~', '\n'));

        assertThat(file.warnings().containsKey("quote-spans-rows")).isEqualTo(warns);
        assertThat(file.format("csv").warnings()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'question':'q','response':'a'}                                                                         | q
            {'user_input':'q','response':'a'}                                                                       | q
            {'prompt':[{'role':'user','content':[{'type':'text','text':'q'},{'type':'image_url'}]}],'response':'a'} | q
            {'messages':[{'role':'user','content':'q'},{'role':'assistant','content':'a'},{'role':'user','content':'z'}]} | q
            {'messages':[{'role':'system','content':'s'},{'role':'user','content':'q'}],'response':'a'}             | system: s~~user: q
            """)
    void findsThePrompt(String row, String prompt) {
        assertThat(jsonLines(row).map(found -> found.get(Field.text("prompt"))))
                .containsExactly(prompt.replace('~', '\n'));
    }

    @Test
    void readsAChatFromACellAndRefusesOneWithoutAnAnswer() {
        assertThat(Reading.of("r.tsv", "completion\treference\n[{'role': 'assistant', 'content': 'a'}]\tb")
                        .texts())
                .containsExactly("a|b");
        assertThatThrownBy(jsonLines("{'messages':[{'role':'user','content':'q'}],'reference':'b'}")::texts)
                .hasMessageContaining("none from the assistant");
    }

    @Test
    void letsPassagesServeAsBothTheContextAndTheRanking() {
        Reading row = jsonLines("{'retrieved_contexts':['p'],'reference_contexts':['q']}");

        assertThat(row.map(found -> found.get(Field.texts("context")))).containsExactly(List.of("p"));
        assertThat(row.column("context", "retrieved_contexts").map(found -> found.get(Field.json("ranking"))))
                .containsExactly(List.of("p"));
        assertThatThrownBy(() -> jsonLines("{'retrieved_contexts':['p'],'reference':'q'}")
                        .map(found -> found.get(Field.json("ranking"))))
                .hasMessageContaining("--column relevant=NAME");
    }

    private static Reading jsonLines(String rows) {
        return Reading.of("r.jsonl", rows.replace('\'', '"'));
    }
}
