package dev.assay.internal.join;

import dev.assay.internal.fields.JoinIds;
import dev.assay.internal.fields.Side;
import dev.assay.internal.plaintext.DocumentRow;
import dev.assay.internal.plaintext.ParallelTextRows;
import dev.assay.internal.plaintext.TextDoubts;
import dev.assay.internal.rows.BadInputException;
import dev.assay.internal.rows.ByteSource;
import dev.assay.internal.rows.ConcatenatedRows;
import dev.assay.internal.rows.RawRow;
import dev.assay.internal.rows.ReadOptions;
import dev.assay.internal.rows.RowReader;
import dev.assay.internal.rows.RowSource;
import dev.assay.internal.rows.TextFormat;
import dev.assay.internal.tablefile.NamedFormat;
import dev.assay.internal.textfile.TextFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Predictions and any number of sets of references, paired by id where all have one, and else by order.
 *
 * @param pick takes one system's predictions out of a table that holds several, or else leaves them as they are
 */
public record JoinedRows(
        List<ByteSource> predictions,
        UnaryOperator<RowSource> pick,
        List<List<ByteSource>> references,
        ReadOptions options)
        implements RowSource {
    @Override
    public String name() {
        return ConcatenatedRows.nameOf(predictions.get(0).name(), predictions.size());
    }

    @Override
    public void keepForRereading() throws IOException {
        for (List<ByteSource> files : all()) {
            for (ByteSource file : files) {
                file.keepForRereading();
            }
        }
    }

    @Override
    public RowReader open() throws IOException {
        List<List<ByteSource>> all = all();
        List<@Nullable TextFormat> formats = NamedFormat.share(options.format(), all);
        boolean namedDocuments = options.format() == TextFormat.DOCUMENT && pairByName(all, formats);
        List<SideFiles> sides = new ArrayList<>();
        try {
            for (int i = 0; i < all.size(); i++) {
                sides.add(new SideFiles(
                        all.get(i), i == 0 ? Side.PREDICTIONS : Side.REFERENCES, options.withFormat(formats.get(i))));
                sides.get(i).inspect(namedDocuments);
            }
            return open(sides);
        } finally {
            // A side that was opened has handed its file on to the reader.
            for (SideFiles side : sides) {
                side.close();
            }
        }
    }

    private RowReader open(List<SideFiles> sides) throws IOException {
        List<TextFile> texts = new ArrayList<>();
        List<TextFile> doubtful = new ArrayList<>();
        for (SideFiles side : sides) {
            TextFile text = side.text();
            if (text != null && side.isOneTextFile()) {
                texts.add(text);
            }
            if (text != null && !side.hasNamedFormat()) {
                doubtful.add(text);
            }
        }
        Map<String, String> doubts = TextDoubts.about(doubtful);
        if (texts.size() == sides.size()) {
            return new ParallelTextRows(texts, doubts).open();
        }
        if (sides.size() == 1) {
            return pick.apply(sides.get(0).rows()).open();
        }
        List<RawRow> firstRows = new ArrayList<>();
        for (SideFiles side : sides) {
            firstRows.add(side.firstRow());
        }
        String chosen = JoinIds.chosenIn(options.columns());
        List<@Nullable String> ids = JoinIds.columns(firstRows, chosen);
        if (chosen != null && !ids.contains(chosen)) {
            throw new BadInputException("no field \"" + chosen + "\". " + name() + " has: "
                    + String.join(", ", firstRows.get(0).names()) + ". Pick one with --column id=NAME.");
        }
        List<RowCursor> cursors = new ArrayList<>();
        for (int i = 0; i < sides.size(); i++) {
            RowSource rows = sides.get(i).rows();
            cursors.add(new RowCursor(i == 0 ? pick.apply(rows) : rows, ids.get(i)));
        }
        JoinReader reader = ids.contains(null)
                ? new JoinByOrder(cursors, doubts)
                : new JoinById(cursors, options.unanswered(), chosen != null);
        try {
            reader.start();
        } catch (IOException | RuntimeException e) {
            reader.close();
            throw e;
        }
        return reader;
    }

    /** Whether the documents' names are ids: there are several, they differ, and the other sides may have the same. */
    private boolean pairByName(List<List<ByteSource>> all, List<@Nullable TextFormat> formats) {
        Set<String> first = null;
        boolean several = false;
        for (int i = 0; i < all.size(); i++) {
            if (formats.get(i) == null) {
                continue;
            }
            Set<String> names = all.get(i).stream().map(DocumentRow::idOf).collect(Collectors.toSet());
            if (first == null ? i == 0 && names.size() < predictions.size() : Collections.disjoint(first, names)) {
                return false;
            }
            first = first == null ? names : first;
            several |= all.get(i).size() > 1;
        }
        return several;
    }

    private List<List<ByteSource>> all() {
        List<List<ByteSource>> all = new ArrayList<>(references);
        all.add(0, predictions);
        return all;
    }
}
