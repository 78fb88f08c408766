package dev.assay.internal.render;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.assay.spi.render.Document;
import dev.assay.spi.render.Renderer;
import dev.assay.spi.render.Texts;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** Writes a document's records as CSV in which text stays text. */
public final class CsvRenderer implements Renderer {
    @Override
    public String format() {
        return "csv";
    }

    @Override
    public String render(Document document, boolean colour) {
        return Texts.withoutRareControls(
                document.records().stream().map(this::line).collect(Collectors.joining()));
    }

    /** A number that is not finite becomes an empty cell. */
    @Override
    public String line(List<?> cells) {
        StringJoiner line = new StringJoiner(",", "", "\n");
        for (Object cell : cells) {
            line.add(
                    cell instanceof Double figure
                            ? number(figure)
                            : cell instanceof Number ? cell.toString() : escape(cell.toString()));
        }
        return line.toString();
    }

    private static String number(double figure) {
        if (!Double.isFinite(figure)) {
            return "";
        }
        return figure == (long) figure && Math.abs(figure) < 1e15
                ? Long.toString((long) figure)
                : NumberOutput.toString(figure, true);
    }

    @Override
    public String escape(String text) {
        // A spreadsheet would run such a cell as a formula; after an apostrophe it is text.
        String stripped = text.stripLeading();
        String safe = !stripped.isEmpty() && "=+-@".indexOf(stripped.charAt(0)) >= 0 ? "'" + text : text;
        safe = withoutControls(safe);
        for (int i = 0; i < safe.length(); i++) {
            if (",;\"\t\r\n".indexOf(safe.charAt(i)) >= 0) {
                return '"' + safe.replace("\"", "\"\"") + '"';
            }
        }
        return safe;
    }

    /** CSV has no escapes of its own, and is often printed, so what could steer a terminal is spelt out. */
    private static String withoutControls(String text) {
        return Texts.spellOut(
                text,
                i -> Character.isISOControl(text.charAt(i))
                        && "\t\n".indexOf(text.charAt(i)) < 0
                        && !text.startsWith("\r\n", i));
    }
}
