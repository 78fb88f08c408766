package dev.assay.internal.render;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.util.List;
import java.util.StringJoiner;

/** Lines of CSV in which text stays text. */
final class Csv {
    private Csv() {}

    /** A number that is not finite becomes an empty cell. */
    static String line(List<?> cells) {
        StringJoiner line = new StringJoiner(",", "", "\n");
        for (Object cell : cells) {
            line.add(
                    cell instanceof Double figure
                            ? number(figure)
                            : cell instanceof Number ? cell.toString() : text(cell.toString()));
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

    static String text(String text) {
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
        return Style.spellOut(
                text,
                i -> Character.isISOControl(text.charAt(i))
                        && "\t\n".indexOf(text.charAt(i)) < 0
                        && !text.startsWith("\r\n", i));
    }
}
