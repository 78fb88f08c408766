package dev.assay.internal.xlsx;

import static dev.assay.internal.xlsx.Workbooks.HEADER;
import static dev.assay.internal.xlsx.Workbooks.parts;
import static dev.assay.internal.xlsx.Workbooks.row;
import static dev.assay.internal.xlsx.Workbooks.zip;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.InputException;
import dev.assay.formats.support.Reading;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class WorkbookTest {
    @Test
    void readsTextAsExcelStoresIt() throws IOException {
        String strings = "<si><r><t>bold </t></r><r><t>東京</t></r><rPh><t>トウキョウ</t></rPh></si>"
                + "<si><t>a_x000D_b _x005F_x0041_ _xyz &amp;</t></si>";

        assertThat(zip(parts(strings, HEADER + "<row><c t='s'><v>0</v></c><c t='s'><v>1</v></c></row>"))
                        .texts())
                .containsExactly("bold 東京|a\rb _x0041_ _xyz &");
    }

    @Test
    void readsSharedStringsAcrossBlocks() throws IOException {
        StringBuilder strings = new StringBuilder();
        StringBuilder rows = new StringBuilder(HEADER);
        List<String> expected = new ArrayList<>();
        for (int i = 0; i < 3000; i++) {
            String text = "é".repeat(i % 90) + i;
            strings.append("<si><t>").append(text).append("</t></si>");
            rows.append("<row><c t='s'><v>").append(i).append("</v></c></row>");
            expected.add(text + "|");
        }

        assertThat(zip(parts(strings.toString(), rows.toString())).texts()).isEqualTo(expected);
    }

    @Test
    void readsNumbersWithoutTheNoiseOfTheirStorage() throws IOException {
        String row = "<row><c><v>1.1000000000000001</v></c><c><v>1.5E+3</v></c></row>";

        assertThat(zip(parts("", HEADER + row)).texts()).containsExactly("1.1|1500");
    }

    @Test
    void placesCellsByTheirNamesAndAllowsAnUnnamedColumn() throws IOException {
        String row = "<row r='9'><c r='B9'><v>2</v></c><c r='AB9'><v>3</v></c></row>";

        assertThat(zip(parts("", HEADER + row)).texts()).containsExactly("|2");
    }

    @Test
    void asksWhichSheetOnlyIfSeveralHoldRows() throws IOException {
        assertThat(zip(parts("", row("notes") + row("x"), "", HEADER + row("a", "b")))
                        .texts())
                .containsExactly("a|b");

        Reading two = zip(parts("", HEADER + row("a", "b"), HEADER + row("c", "d")));
        assertThatThrownBy(two::texts).hasMessageContainingAll("\"S1\", \"S2\"", "--sheet");
        assertThat(two.sheet("s2").texts()).containsExactly("c|d");
        assertThatThrownBy(two.sheet("S3")::texts).hasMessageContaining("has no sheet \"S3\"");
    }

    @Test
    void refusesATextThatTheSpreadsheetCut() throws IOException {
        assertThatThrownBy(zip(parts("", HEADER + row("x".repeat(32_767), "b")))::texts)
                .hasMessageContaining("row 2: \"prediction\" holds 32,767 characters");
    }

    @Test
    void refusesADocumentTypeDeclaration() throws IOException {
        Map<String, String> parts = parts("", HEADER + row("&e;", "b"));
        parts.put("xl/1.xml", "<!DOCTYPE worksheet [<!ENTITY e 'text'>]>" + parts.get("xl/1.xml"));

        assertThatThrownBy(zip(parts)::texts).isInstanceOf(InputException.class).hasMessageContaining("damaged");
    }

    @Test
    void tellsAnotherArchiveFromAWorkbook() throws IOException {
        assertThatThrownBy(zip(Map.of("rows.csv", "a,b"))::texts).hasMessageContaining("no .xlsx workbook");
    }
}
