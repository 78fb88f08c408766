package dev.assay.internal.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.InputException;
import dev.assay.api.BadRowException;
import dev.assay.api.Field;
import dev.assay.api.Row;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files that pandas, pyarrow and LibreOffice wrote. */
class SavedFilesTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "pandas.csv",
                "pandas.tsv",
                "pandas.xlsx",
                "pandas.json",
                "pandas.parquet",
                "pandas-wide.csv",
                "pandas-wide.xlsx",
                "pandas-wide.json",
                "pandas-wide.parquet",
                "pandas-utf16.csv",
                "pandas-numpy.csv",
                "pandas-records.json",
                "pandas-split.json",
                "pandas-index.json",
                "pandas-table.json",
                "pandas-gzip.parquet",
                "pandas-zstd.parquet",
                "pandas-lz4.parquet",
                "pandas-none.parquet",
                "pandas-v2.parquet",
                "libreoffice.csv",
                "libreoffice.xlsx",
                "libreoffice-wide.csv",
                "libreoffice-wide.xlsx"
            })
    void holdsTheRowsOfTheCleanFileUnderAnyName(String name) throws IOException {
        List<List<Object>> clean = fields(Reading.of("clean.jsonl", Reading.saved("clean.jsonl")));
        byte[] bytes = Reading.saved(name);

        assertThat(clean).hasSize(9).contains(List.of("q7", "b", "NA", List.of("null", "NA", "None")));
        assertThat(fields(Reading.of(name, bytes))).isEqualTo(clean);
        assertThat(fields(Reading.of("standard input", bytes))).isEqualTo(clean);
        if (!name.endsWith("xlsx") && !name.endsWith("parquet")) {
            assertThat(fields(Reading.of(name + ".gz", Reading.gzip(bytes)))).isEqualTo(clean);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            whole    | 17                   | null
            unsigned | 18446744073709551615 | 0
            real     | 12345678.0           | null
            single   | 0.1                  | -2.5
            half     | -0.5                 | 3.0
            flag     | true                 | false
            price    | 1.10                 | -20.05
            day      | 2024-02-29           | null
            moment   | 2024-02-29T13:05:00  | null
            grades   | {d1=2}               | {}
            relevant | {d1=1}               | {d2=3}
            nested   | [[a, null], []]      | null
            outputs  | [{text=x}, {text=y}] | []
            """)
    void readsParquetTypesAsJsonWouldHoldThem(String column, String first, String second) {
        Field<Object> field = Field.json(column);

        assertThat(saved("types.parquet")
                        .map(row -> row.has(field) ? row.get(field).toString() : "null"))
                .containsExactly(first, second);
    }

    @Test
    void refusesBytesOnlyWhereAFieldReadsThem() {
        assertThatThrownBy(() ->
                        saved("types.parquet").column("prediction", "image").map(Row::prediction))
                .hasMessageContaining("row 1: \"image\" holds bytes that are not UTF-8");
    }

    @Test
    void namesACodecThatIsNotRead() {
        assertThatThrownBy(saved("brotli.parquet")::texts)
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("BROTLI", "snappy, gzip or zstd");
    }

    @Test
    void readsAWorkbooksNumbersAsTheyAreShown() {
        assertThat(saved("types-calculated.xlsx").map(SavedFilesTest::predictionOrError))
                .containsExactly(
                        "007",
                        "1.10",
                        "50%",
                        "1,234.50",
                        "12345678901",
                        "true",
                        "2024-02-29",
                        "13:05:00",
                        "0.3",
                        "\"Prediction\" holds the error #DIV/0!. Mend the cell's formula, or format it as text.");
    }

    @Test
    void refusesAFormulaThatWasNeverCalculated() {
        assertThatThrownBy(saved("types.xlsx")::texts)
                .hasMessageContainingAll("sheet \"Results\", row 12", "a formula without a result");
    }

    @Test
    void givesAMergedCellToEachRowBesideIt() {
        assertThat(saved("types.xlsx").map(row -> row.label("topic")))
                .containsExactly("numbers", "numbers", "numbers", "numbers", "numbers", "", "", "", "", "");
    }

    private static String predictionOrError(Row row) {
        try {
            return row.prediction();
        } catch (BadRowException e) {
            return e.getMessage();
        }
    }

    private static Reading saved(String name) {
        return Reading.of(name, Reading.saved(name));
    }

    private static List<List<Object>> fields(Reading file) {
        return file.map(row -> List.of(row.id(), row.label("topic"), row.prediction(), row.references()));
    }
}
