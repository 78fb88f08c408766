package dev.assay;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.api.UsageException;
import dev.assay.internal.input.FileReading;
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

        Request request = Request.fromMap(members);

        assertThat(request.reading())
                .isEqualTo(new FileReading(
                        ISO_8859_1, "Test", Request.InputFormat.TSV_RAW, Map.of("prediction", "mine"), List.of()));
        assertThat(request.settingsForOneRow().unanswered()).isEqualTo(Request.Unanswered.BLANK);
    }

    @Test
    void refusesASheetBesideInlineRows() {
        assertThatThrownBy(() -> Request.fromMap(Map.of("sheet", "Test", "rows", List.of())))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining("are for files");
    }
}
