package dev.assay.internal.input;

import dev.assay.api.UsageException;
import dev.assay.internal.columns.ColumnNames;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the user said about a file, where its bytes leave a choice.
 *
 * @param encoding the encoding of text that is not Unicode
 * @param sheet the sheet of a workbook, or the array of rows in a JSON object
 * @param columns the columns that the user named, by which a header can be told from a title
 */
public record ReadOptions(
        @Nullable String encoding, @Nullable String sheet, List<String> columns) {
    public ReadOptions {
        if (encoding != null) {
            charset(encoding);
        }
    }

    @Nullable
    Charset charset() {
        return encoding == null ? null : charset(encoding);
    }

    /** Returns whether a column has a usual name, or one that the user gave. */
    boolean knows(String column) {
        return ColumnNames.isKnown(column) || names(column);
    }

    private boolean names(String column) {
        String key = ColumnNames.key(column);
        for (String chosen : columns) {
            List<String> names = new ArrayList<>(List.of(chosen));
            for (String path : chosen.startsWith("[") ? chosen.substring(1).split(",", -1) : new String[] {chosen}) {
                names.add(path.replace('[', '.').split("\\.", 2)[0]);
            }
            for (String name : names) {
                if (!key.isEmpty() && ColumnNames.key(name).equals(key)) {
                    return true;
                }
            }
        }
        return false;
    }

    private static Charset charset(String name) {
        try {
            // Python's spellings.
            return Charset.forName(
                    switch (ColumnNames.key(name)) {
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
