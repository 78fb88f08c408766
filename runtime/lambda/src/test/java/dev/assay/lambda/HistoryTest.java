package dev.assay.lambda;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.wire.Wire;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class HistoryTest {
    private static final Path RELEASED = Path.of("../../deploy/local/released/0.2.0/history");

    /** Under another key, a report whose event is still owed would get its lines twice. */
    @Test
    void aReleasedReportGivesTheReleasedLinesUnderTheSameKey() throws IOException {
        Verdict verdict = new Verdict(
                new Location("output", "released/new.jsonl/report.json"),
                Wire.members(Wire.read(Files.readAllBytes(RELEASED.resolve("report.json")), "the report")));

        assertThat(RELEASED.resolve(History.key(verdict))).hasBinaryContent(History.lines(verdict));
    }
}
