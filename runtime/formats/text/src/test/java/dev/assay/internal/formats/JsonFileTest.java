package dev.assay.internal.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.InputException;
import dev.assay.formats.support.Reading;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JsonFileTest {
    private static final String FIRST = "{'prediction':'a','reference':'b'}";
    private static final String SECOND = "{'prediction':'c','reference':['d','e']}";
    private static final String ROWS = "[" + FIRST + ",\n" + SECOND + "]";

    @ParameterizedTest
    @ValueSource(
            strings = {
                ROWS,
                "\uFEFF\n " + ROWS + "\n",
                "{\n'prediction':'a','reference':'b'\n}\n" + SECOND,
                "{'id':7,'settings':{'stop':[{'at':1}]},'data':" + ROWS + ",'took':3}",
                "{'results':{'prompts':[{'id':1,'prompt':'p'}],'results':" + ROWS + "}}",
                "{'predictions':" + ROWS + "}",
                "{'q1':" + FIRST + ",'q2':" + SECOND + "}",
                "{'model':'m','predictions':['a','c'],'references':[['b'],['d','e']]}",
                "{'Response':{'5':'a','2':'c'},'Target':{'5':'b','2':['d','e']}}"
            })
    void findsTheRows(String text) {
        assertThat(json(text).texts()).containsExactly("a|b", "c|d|e");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'prediction':'a','reference':'b','history':" + ROWS + "}",
                "{'ranking':['a','b'],'relevant':['a','c']}",
                "{'scores':{'a':1,'b':2},'relevant':{'a':1,'b':0}}",
                "{'logprobs':[-1,-2]}",
                "{'choices':[{'logprobs':[-1],'prompt_logprobs':null},{'logprobs':[-2]}]}",
                "{'response':{'output':'a','cached':false},'vars':{'output':'b','cached':true}}"
            })
    void takesALoneObjectAsOneRow(String text) {
        assertThat(json(text).map(row -> row.raw().names().get(0))).containsExactly(text.split("'", 3)[1]);
    }

    @Test
    void asksWhichArrayHoldsTheRows() {
        Reading file = json("{'dev':[" + FIRST + "],'test':[" + SECOND + "]}");

        assertThatThrownBy(file::texts).hasMessageContainingAll("dev, test", "--sheet dev");
        assertThat(file.sheet("test").texts()).containsExactly("c|d|e");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            [{'prediction':'a','reference':'b'},7]                               | line 1, item 2: not a JSON object
            [{'prediction':'a','reference':'b'}                                  | it ends too soon
            [{'prediction':'a','reference':'b'}] []                              | more follows the array
            [{'prediction':'a','prediction':'b'}]                                | is there twice
            {'predictions':['a','b'],'references':['c']}                         | has 2 items, but "references" has 1
            {'prediction':{'0':'a','1':'b'},'reference':{'1':'c','0':'d'}}       | same order
            {'columns':['prediction','reference'],'data':[['a']]}                | one item for each
            """)
    void refusesWhatItCannotLineUp(String text, String message) {
        assertThatThrownBy(json(text)::texts).isInstanceOf(InputException.class).hasMessageContaining(message);
    }

    private static Reading json(String text) {
        return Reading.of("r.json", text.replace('\'', '"'));
    }
}
