package dev.assay.internal.formats;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.formats.support.Reading;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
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

    private static List<List<Object>> fields(Reading file) {
        return file.map(row -> List.of(row.id(), row.label("topic"), row.prediction(), row.references()));
    }
}
