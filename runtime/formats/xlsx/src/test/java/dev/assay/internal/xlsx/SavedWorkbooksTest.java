package dev.assay.internal.xlsx;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.api.BadRowException;
import dev.assay.api.Row;
import dev.assay.formats.support.Damage;
import dev.assay.formats.support.Reading;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.Test;

/** Workbooks that openpyxl and LibreOffice wrote, and ones that are damaged or too large. */
class SavedWorkbooksTest {
    private final Damage damage = new Damage();

    @Test
    void readsAWorkbooksNumbersAsTheyAreShown() {
        assertThat(saved("types-calculated.xlsx").map(SavedWorkbooksTest::predictionOrError))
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

    @Test
    void refusesAWorkbookPastTheLimits() throws IOException {
        assertThatThrownBy(Workbooks.zip(Workbooks.parts("", Workbooks.row("x".repeat(17 << 20))))::texts)
                .hasMessageContaining("16 MiB");
        assertThatThrownBy(Workbooks.zip(Workbooks.parts(" ".repeat(65 << 20), ""))::texts)
                .hasMessageContaining("500 times");
    }

    @Test
    void theXmlInAWorkbook() throws IOException {
        Map<String, String> parts = new LinkedHashMap<>();
        try (ZipInputStream zip =
                new ZipInputStream(new ByteArrayInputStream(Reading.saved("types-calculated.xlsx")))) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                parts.put(entry.getName(), new String(zip.readAllBytes(), UTF_8));
            }
        }
        parts.keySet().removeIf(name -> name.contains("theme") || name.startsWith("docProps"));
        List<String> names = List.copyOf(parts.keySet());

        Damage.expectCleanErrors(() -> {
            Map<String, String> damaged = new LinkedHashMap<>(parts);
            String name = names.get(damage.random.nextInt(names.size()));
            damaged.put(name, new String(damage.to(parts.get(name).getBytes(UTF_8)), UTF_8));
            Workbooks.zip(damaged).map(row -> row.raw().names());
        });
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
}
