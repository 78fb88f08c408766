package dev.assay.internal.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.InputException;
import dev.assay.Request.InputFormat;
import dev.assay.api.Message;
import dev.assay.internal.textfile.TextFile;
import dev.assay.spi.format.support.FileNames;
import dev.assay.spi.format.support.HeadedRecords;
import dev.assay.spi.format.support.Records;
import dev.assay.spi.format.support.StrictReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Opens delimited text in the dialect under which its header makes most sense. */
public final class CsvFile {
    private CsvFile() {}

    /** {@code named} is the format that the user gave, if any. */
    public static Records open(TextFile text, @Nullable InputFormat named, Predicate<String> known) throws IOException {
        Dialect dialect = dialect(text, named, known);
        CsvCells cells = new CsvCells(text.name(), text.reader(), text.size(), dialect, false);
        try {
            HeadedRecords table = new HeadedRecords(cells, known, false);
            if (named == null && FileNames.format(text.name()) == null && isProse(table)) {
                throw new InputException(Message.of(
                        text.name() + " looks like plain text: its first lines name no columns. Give it with ",
                        Message.setting("predictions"),
                        ", beside ",
                        Message.setting("references"),
                        "; for a table, pass ",
                        Message.setting("input-format", "csv"),
                        "."));
            }
            return table;
        } catch (IOException | RuntimeException e) {
            cells.close();
            throw e;
        }
    }

    /** A plugin's columns may have any names, but they are short, and rows follow. */
    private static boolean isProse(HeadedRecords table) throws IOException {
        return table.knownNames() == 0
                && !table.header().isEmpty()
                && (table.header().stream().anyMatch(name -> name.split(" ", -1).length > 3) || !table.hasRows());
    }

    private static Dialect dialect(TextFile text, @Nullable InputFormat named, Predicate<String> known)
            throws IOException {
        boolean crlf = text.start().startsWith("\r\n", text.start().indexOf('\n') - 1);
        if (named == InputFormat.TSV || named == InputFormat.TSV_RAW) {
            return new Dialect('\t', named == InputFormat.TSV, false, crlf, false);
        }
        byte[] start = text.start().getBytes(UTF_8);
        // The name settles a tie.
        String separators = named == null && text.extension().equals("tsv") ? "\t,;|" : ",\t;|";
        char best = separators.charAt(0);
        long bestRank = -1;
        List<String> header = List.of();
        for (int i = 0; i < separators.length(); i++) {
            char separator = separators.charAt(i);
            if (i > 0 && text.start().indexOf(separator) < 0) {
                continue;
            }
            StrictReader reader = new StrictReader(text.name(), new ByteArrayInputStream(start), UTF_8);
            try (Records cells = new CsvCells(text.name(), reader, -1, Dialect.trial(separator), true)) {
                HeadedRecords table = new HeadedRecords(cells, known, false);
                long rank = (long) table.knownNames() << 32 | table.header().size();
                if (rank > bestRank) {
                    best = separator;
                    bestRank = rank;
                    header = table.header();
                }
            } catch (InputException e) {
                // It is not this separator; or else reading the file gives the same error.
            }
        }
        return best == '\t'
                ? new Dialect(best, hasQuotedCells(text), false, crlf, true)
                : new Dialect(best, true, isPadded(text.start(), best, header), crlf, named == null);
    }

    private static boolean isPadded(String start, char separator, List<String> header) {
        if (header.size() < 2) {
            return false;
        }
        String name = header.get(header.size() - 1);
        int end = start.indexOf(name, start.indexOf(header.get(0)));
        int before = end;
        while (before > 0 && start.charAt(before - 1) == ' ') {
            before--;
        }
        return before > 0 && before < end && start.charAt(before - 1) == separator;
    }

    /** Spreadsheets and pandas quote a TSV's cells, but scripts just join them with tabs. The first quote tells. */
    private static boolean hasQuotedCells(TextFile text) throws IOException {
        text.keepForRereading();
        try (CsvCells cells = new CsvCells(text.name(), text.reader(), -1, Dialect.trial('\t'), false)) {
            return cells.findQuoting() != CsvCells.Quoting.PLAIN;
        }
    }
}
