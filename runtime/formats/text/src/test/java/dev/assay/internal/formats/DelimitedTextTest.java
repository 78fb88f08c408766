package dev.assay.internal.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.InputException;
import dev.assay.formats.support.Reading;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DelimitedTextTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "prediction,reference\n\"a, b\",c\nd,e",
                "\uFEFFPrediction,Reference\r\n\"a, b\",c\r\nd,e\r\n",
                "prediction,reference\r\"a, b\",c\rd,e\r",
                "prediction;reference\na, b;c\nd;e\n",
                "sep=;\nprediction;reference\na, b;c\nd;e\n",
                "prediction\treference\na, b\tc\nd\te\n",
                "prediction|reference\na, b|c\nd|e\n",
                "id, prediction, reference\n1, \"a, b\", c\n2, d, e\n",
                "Run 7, Monday, final\n\nprediction;reference\na, b;c\nd;e\n",
                "Predictions,\nModel:,small\n,\nprediction,reference\n\"a, b\",c\n,\n\nd,e\n,\n",
                ", Model Output ,GROUND-TRUTH\n0,\"a, b\",c\n1,d,e\n",
                "prediction,reference,,\n\"a, b\",c,,\nd,e\n",
                "prediction,reference_1,reference_2\n\"a, b\",c\nd,,e\n",
                "prediction,reference\n\"a, b\",c\n\uFEFFprediction,reference\nd,e\n"
            })
    void readsTheSameRowsHoweverTheyWereSaved(String text) {
        assertThat(csv(text).texts()).containsExactly("a, b|c", "d|e");
    }

    @Test
    void keepsCellsThatLookLikeNumbersOrMissingValues() {
        assertThat(csv("prediction,reference\n007,1.10\nNA,null\n1e3,TRUE\n#1,\n")
                        .texts())
                .containsExactly("007|1.10", "NA|null", "1e3|TRUE", "#1|");
    }

    @Test
    void dropsACellsCarriageReturnsOnlyIfTheFileGaveThem() {
        assertThat(csv("prediction,reference\r\n\"a\r\nb\",c\r\n").texts()).containsExactly("a\nb|c");
        assertThat(csv("prediction,reference\n\"a\r\nb\",c\n").texts()).containsExactly("a\r\nb|c");
    }

    @Test
    void findsAHeaderByTheColumnsThatWereNamed() {
        Reading file = csv("Model,small\nmine,left,right\na,b,c\n");

        assertThat(file.column("prediction", "Mine")
                        .column("references", "[left,right]")
                        .texts())
                .containsExactly("a|b|c");
    }

    @Test
    void takesQuotesInATsvAsTextWhenAScriptWroteIt() {
        String start = "prediction\treference\n" + "a\tb\n".repeat(20_000);

        assertThat(Reading.of("r.tsv", start + "\"Hi\"\t\"Hi,\" he said\n\"open\tx\n")
                        .texts())
                .endsWith("\"Hi\"|\"Hi,\" he said", "\"open|x");
        assertThat(Reading.of("r.tsv", start + "\"\"\"Hi\"\"\"\t\"x\ty\"\n").texts())
                .endsWith("\"Hi\"|x\ty");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a, b,c     | line 4: the row has 3 cells, but the header has 2
            a          | line 4: "reference" is null, or the row ends before it
            a,"b       | line 4: a double quote is never closed
            a,"b" or c | line 4: a double quote is never closed, or text follows
            """)
    void namesTheLineOfABrokenRow(String row, String message) {
        assertThatThrownBy(csv("prediction,reference\n\"x\ny\",z\n" + row + "\nd,e\n")::texts)
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void asksForTheEncodingOfLegacyText() throws IOException {
        byte[] bytes = "prediction,reference\na,b\ncafé,5 €\n".getBytes("windows-1252");

        assertThatThrownBy(Reading.of("r.csv", bytes)::texts).hasMessageContainingAll("line 3", "--encoding");
        assertThat(Reading.of("r.csv", bytes).encoding("cp1252").texts()).containsExactly("a|b", "café|5 €");
    }

    @Test
    void namesAFormatThatIsNotRead() {
        byte[] xls = {(byte) 0xD0, (byte) 0xCF, 0x11, (byte) 0xE0, 1};

        assertThatThrownBy(Reading.of("r.csv", xls)::texts).hasMessageContaining("Save it as .xlsx");
    }

    private static Reading csv(String text) {
        return Reading.of("r.csv", text);
    }
}
