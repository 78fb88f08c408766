package dev.assay.internal.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.InputException;
import dev.assay.api.Field;
import dev.assay.api.Row;
import dev.assay.formats.support.Reading;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Files that pyarrow wrote. */
class ParquetTest {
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
    void refusesAParquetRowThatRepeatsAValuePastTheLimits() {
        assertThatThrownBy(Reading.of("r.parquet", Reading.saved("many-values.parquet"))::texts)
                .hasMessageContainingAll("row 1", "1,000,000");
        assertThatThrownBy(Reading.of("r.parquet", Reading.saved("many-bytes.parquet"))::texts)
                .hasMessageContainingAll("row 1", "16 MiB");
    }

    private static Reading saved(String name) {
        return Reading.of(name, Reading.saved(name));
    }
}
