package dev.assay.internal.rows;

import dev.assay.api.UsageException;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the user said about a file, where its bytes leave a choice.
 *
 * @param encoding the encoding of text that is not Unicode
 * @param sheet the sheet of a workbook, or the array of rows in a JSON object
 * @param columns the column that the user named for a field, by which a header can also be told from a title
 * @param by the fields by which rows are scored apart
 */
public record ReadOptions(
        @Nullable String encoding,
        @Nullable String sheet,
        Map<String, String> columns,
        @Nullable TextFormat format,
        WhenUnanswered unanswered,
        List<String> by) {
    public ReadOptions {
        if (encoding != null) {
            charset(encoding);
        }
    }

    public ReadOptions withFormat(@Nullable TextFormat other) {
        return new ReadOptions(encoding, sheet, columns, other, unanswered, by);
    }

    public @Nullable Charset charset() {
        return encoding == null ? null : charset(encoding);
    }

    private static Charset charset(String name) {
        try {
            // Python's spellings.
            return Charset.forName(
                    switch (name.toLowerCase(Locale.ROOT)
                            .replace("-", "")
                            .replace("_", "")
                            .replace(" ", "")) {
                        case "latin1" -> "ISO-8859-1";
                        case "utf8sig" -> "UTF-8";
                        case "utf16le" -> "UTF-16LE";
                        case "utf16be" -> "UTF-16BE";
                        case "cp932" -> "windows-31j";
                        case "cp949" -> "x-windows-949";
                        default -> name;
                    });
        } catch (IllegalArgumentException e) {
            throw new UsageException("the encoding \"" + name
                    + "\" is not known here. Name one such as windows-1252 or Shift_JIS, or save the file as UTF-8.");
        }
    }
}
