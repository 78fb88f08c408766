package dev.assay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.api.UsageException;
import dev.assay.internal.rows.ReadOptions;
import dev.assay.internal.rows.TextFormat;
import dev.assay.internal.rows.WhenUnanswered;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RequestTest {
    @Test
    void saysHowToReadAFile() {
        Map<String, Object> members = Map.of(
                "encoding",
                "latin1",
                "sheet",
                "Test",
                "columns",
                Map.of("prediction", "mine"),
                "input_format",
                "tsv-raw",
                "unanswered",
                "blank");

        assertThat(Request.fromMap(members).reading())
                .isEqualTo(new ReadOptions(
                        "latin1",
                        "Test",
                        Map.of("prediction", "mine"),
                        TextFormat.TSV_RAW,
                        WhenUnanswered.BLANK,
                        List.of()));
    }

    @Test
    void refusesASheetBesideInlineRows() {
        assertThatThrownBy(() -> Request.fromMap(Map.of("sheet", "Test", "rows", List.of())))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining("are for files");
    }
}
