package dev.assay.internal.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.Request.InputFormat;
import dev.assay.api.UsageException;
import dev.assay.internal.fields.Side;
import dev.assay.internal.fields.SideColumns;
import dev.assay.internal.rows.RowSource;
import dev.assay.spi.format.ByteSource;
import dev.assay.spi.format.ReadOptions;
import dev.assay.spi.format.RowReader;
import dev.assay.spi.format.RunFormat;
import dev.assay.spi.format.support.FileNames;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Reads files as a request says. Nothing is read until a result is opened.
 *
 * @param columns for a field, the column that the user named
 * @param apart the fields by which rows are chosen, or scored apart
 */
public record FileReading(
        @Nullable Charset charset,
        @Nullable String sheet,
        @Nullable InputFormat format,
        Map<String, String> columns,
        Collection<String> apart) {

    /** Returns the charset with a name, which may be Python's. */
    public static Charset charset(String name) {
        try {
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

    /** Returns whether files hold only predictions, because their format has no columns. */
    public boolean holdOnlyText(List<ByteSource> files) {
        InputFormat sure = format == null ? FileNames.format(files.get(0).name()) : format;
        return sure != null && !FileNames.hasColumns(sure);
    }

    /** Reads files of whole rows as one corpus, in whichever format each has. */
    public RowSource rows(List<ByteSource> files) {
        return rows(files, options(format, Side.BOTH, false, 1));
    }

    /** Reads whole lines that were cut from a file. Errors give the lines' numbers in that file. */
    public RowSource lines(ByteSource part, long firstLine) {
        return rows(List.of(part), options(InputFormat.JSONL, Side.BOTH, false, firstLine));
    }

    /** Returns whether a file can be cut at any line feed. A harness log is kept whole, or {@link HarnessFilters} could miss a second filter. */
    public boolean splitsAtLineEnds(ByteSource file) throws IOException {
        boolean isLog = new String(file.head(), UTF_8).contains('"' + HarnessFilters.MARK + '"');
        return (!isLog || apart.contains(HarnessFilters.FILTER))
                && Formats.of(file).splitsAtLineEnds(file, options(format, Side.BOTH, false, 1));
    }

    /** Reads the files of the predictions, and then those of each set of references. */
    public List<RowSource> sides(List<List<ByteSource>> sets) {
        List<@Nullable InputFormat> formats = share(sets);
        boolean namedDocuments = format == InputFormat.DOCUMENT && pairByName(sets, formats);
        List<RowSource> sides = new ArrayList<>();
        for (int i = 0; i < sets.size(); i++) {
            Side side = i == 0 ? Side.PREDICTIONS : Side.REFERENCES;
            sides.add(rows(sets.get(i), options(formats.get(i), side, namedDocuments, 1)));
        }
        return sides;
    }

    /** Reads a run beside its judgments. {@code judgedOnly} leaves out the other queries, so that several runs pair. */
    public RowSource queries(ByteSource run, ByteSource qrels, boolean judgedOnly) {
        List<@Nullable InputFormat> formats = share(List.of(List.of(run), List.of(qrels)));
        return new Queries(
                new RunFormat.File(run, options(formats.get(0), Side.REFERENCES, false, 1)),
                new RunFormat.File(qrels, options(formats.get(1), Side.REFERENCES, false, 1)),
                judgedOnly);
    }

    private RowSource rows(List<ByteSource> files, ReadOptions options) {
        return new FileRows(files, options, apart.contains(HarnessFilters.FILTER));
    }

    private ReadOptions options(@Nullable InputFormat named, Side side, boolean namedDocuments, long firstLine) {
        SideColumns wanted = new SideColumns(side, columns);
        return new ReadOptions(charset, sheet, named, wanted, wanted, side != Side.BOTH, namedDocuments, firstLine);
    }

    /**
     * One named format serves files that may differ, such as a raw TSV of references beside JSON Lines. It goes to the
     * sets whose extension agrees with it; failing that, to those whose extension promises no format; failing that, to
     * all. The others get null.
     */
    private List<@Nullable InputFormat> share(List<List<ByteSource>> sets) {
        InputFormat agreeing = format == InputFormat.TSV_RAW ? InputFormat.TSV : format;
        int[] claims = new int[sets.size()];
        int strongest = -1;
        for (int i = 0; i < claims.length && format != null; i++) {
            String name = sets.get(i).get(0).name();
            InputFormat promised = FileNames.format(name);
            boolean binary = List.of("parquet", "xlsx", "eval").contains(FileNames.extension(name));
            claims[i] = binary ? -1 : promised == agreeing ? 2 : promised == null ? 1 : 0;
            strongest = Math.max(strongest, claims[i]);
        }
        List<@Nullable InputFormat> formats = new ArrayList<>();
        for (int claim : claims) {
            formats.add(claim == strongest ? format : null);
        }
        return formats;
    }

    /** Whether the documents' names are ids: there are several, they differ, and the other sides may have the same. */
    private static boolean pairByName(List<List<ByteSource>> sets, List<@Nullable InputFormat> formats) {
        Set<String> first = null;
        boolean several = false;
        for (int i = 0; i < sets.size(); i++) {
            if (formats.get(i) == null) {
                continue;
            }
            Set<String> names = sets.get(i).stream()
                    .map(file -> FileNames.stem(file.name()))
                    .collect(Collectors.toSet());
            if (first == null ? i == 0 && names.size() < sets.get(0).size() : Collections.disjoint(first, names)) {
                return false;
            }
            first = first == null ? names : first;
            several |= sets.get(i).size() > 1;
        }
        return several;
    }

    private record Queries(RunFormat.File run, RunFormat.File qrels, boolean judgedOnly) implements RowSource {
        @Override
        public String name() {
            return run.bytes().name();
        }

        @Override
        public void keepForRereading() {}

        @Override
        public RowReader open() throws IOException {
            return Formats.forRuns(name()).open(run, qrels, judgedOnly, Formats::open);
        }
    }
}
