package dev.assay.internal.render;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.internal.page.HtmlRenderer;
import dev.assay.spi.render.Cell;
import dev.assay.spi.render.Document;
import dev.assay.spi.render.Figures;
import dev.assay.spi.render.Plot;
import dev.assay.spi.render.Table;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Documents that no command makes, so each renderer is held to the SPI alone. */
class RenderersTest {
    private static final String HOSTILE = "<b>|\\x \u001b[2J";

    @Test
    void aTerminalLinesUpWideCharactersAndLeavesOutWhatItCannotShow() {
        Table table = new Table(List.of("name", "unused", "plot", "score"));
        Cell plot = Cell.of(Plot.scale(0, 1, false));
        table.add(
                List.of(Cell.text("日本"), Cell.text(""), plot, Cell.figure("1.5").with("[1, 2]")));
        table.add(List.of(
                Cell.text("ferry"), Cell.text(""), plot, Cell.figure("10.25").in(Cell.Tone.BAD)));
        Document document = out -> {
            out.table(table);
            out.extent("2 rows");
        };

        assertThat(new TerminalRenderer().render(document, false))
                .isEqualTo("name   score\n日本     1.5 [1, 2]\nferry  10.25\n\n2 rows\n");
        assertThat(new TerminalRenderer().render(document, true)).contains("\033[31m10.25\033[0m");
    }

    @Test
    void aUsersTextStaysTextWhereverItStands() {
        Document document = out -> {
            out.heading(HOSTILE);
            out.table(Table.of(List.of(HOSTILE), List.of(List.of(HOSTILE))));
            out.table(HOSTILE, List.of(HOSTILE), List.of(List.of(HOSTILE)));
            out.matches(HOSTILE, List.of(HOSTILE), new boolean[] {false});
            out.heat(HOSTILE, List.of(HOSTILE), new double[] {1});
            out.matrix(HOSTILE, List.of(HOSTILE), List.of(HOSTILE), new double[] {1}, new boolean[] {true});
            out.line(Cell.text(HOSTILE));
            out.note(HOSTILE);
            out.extent(HOSTILE);
            out.legend(HOSTILE);
        };

        assertThat(new TerminalRenderer().render(document, false))
                .contains("\\u001b[2J")
                .doesNotContain("\033");
        assertThat(new HtmlRenderer().render(document, false))
                .contains("&#60;b&#62;")
                .doesNotContain("<b>", "\033");
        assertThat(new MarkdownRenderer().render(document, false))
                .contains("\\<b\\>\\|\\\\x")
                .doesNotContain("<b>", "\033");
        assertThat(new LatexRenderer().render(document, false))
                .contains("\\textless{}b")
                .doesNotContain("<b>", "\\x", "\033");
    }

    @Test
    void everyFormatDrawsAMatrix() {
        List<String> labels = List.of("oak", "elm");
        Document document = out -> out.matrix("Trees", labels, labels, new double[] {3.5, 1, 0, 2}, new boolean[4]);

        assertThat(new TerminalRenderer().render(document, false)).contains("oak  3.500  1.000");
        assertThat(new MarkdownRenderer().render(document, false)).contains("| elm | 0.000 | 2.000 |");
        assertThat(new LatexRenderer().render(document, false)).contains("oak & 3.500 & 1.000 \\\\");
        assertThat(new HtmlRenderer().render(document, false)).contains("<td style=--v:1.00 title=3.500>");
    }

    @Test
    void aPagePlacesAFigureOnItsScale() {
        Table table = new Table(List.of("name", ""));
        table.add(List.of(
                Cell.text("a"), Cell.of(Plot.scale(-2, 2, true, "-2", "2").with(1, 0, 5))));

        assertThat(new HtmlRenderer().render(out -> out.table(table), false))
                .contains(
                        "<span>-2</span><span>2</span>", "<i style='left:50.0%;right:0.0%'>", "<b style='left:75.0%'>");
    }

    @Test
    void aLongTableIsCutAndSaysSo() {
        Table table = Table.of(List.of("name"), Collections.nCopies(5000, List.of("x".repeat(100))));
        Document document = out -> {
            out.table(table);
            out.extent("5,000 rows");
        };

        assertThat(new MarkdownRenderer().render(document, false))
                .hasSizeLessThan(65_536)
                .contains("does not fit");
        String page = new HtmlRenderer().render(document, false);
        int shown = page.split("<tr>", -1).length - 1;
        assertThat(page).hasSizeLessThan(200_000).contains(Figures.brief(5000 - shown) + " more lines are not shown.");
    }

    @Test
    void aSpreadsheetRunsNoTextAndReadsEveryNumber() {
        assertThat(new CsvRenderer().line(List.of("=1+1", "a,\"b\"", -0.1, 3.0, Double.NaN, 7L)))
                .isEqualTo("'=1+1,\"a,\"\"b\"\"\",-0.1,3,,7\n");
    }
}
