package dev.assay.internal.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.api.Field;
import dev.assay.api.Row;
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
    void warnsOnlyWhereSeveralFiltersArePooled() {
        String row = "{'target':'b','filtered_resps':['a'],'filter':'%s'}\n";
        assertThat(jsonLines(row.formatted("strict").repeat(4)).warnings()).isEmpty();
        assertThat(jsonLines(row.formatted("strict").repeat(4) + row.formatted("loose"))
                        .warnings()
                        .get("filters-pooled"))
                .contains("strict and loose", "--by filter");
    }

    @Test
    void warnsOfAQuoteThatMaySwallowRowsUntilTheFormatIsNamed() {
        Reading file = Reading.of("r.tsv", "prediction\treference\n\"a\tb\nc\"\td\n");
        assertThat(file.warnings().get("quote-spans-rows")).contains("r.tsv, line 2", "tsv-raw");
        assertThat(file.format("tsv").warnings()).isEmpty();
        assertThat(file.texts()).containsExactly("a\tb\nc|d");
        assertThat(file.format("tsv-raw").texts()).containsExactly("\"a|b", "c\"|d");
        assertThat(Reading.of("r.tsv", "prediction\treference\n\"a\nb\"\tc\n").warnings())
                .isEmpty();
    }

    private static Reading jsonLines(String rows) {
        return Reading.of("r.jsonl", rows.replace('\'', '"'));
    }
}
