package dev.assay;

import dev.assay.api.Message;
import dev.assay.api.UsageException;
import dev.assay.internal.input.FileReading;
import dev.assay.internal.input.Formats;
import dev.assay.internal.match.MatchedRows;
import dev.assay.internal.match.Matching;
import dev.assay.internal.match.SystemRows;
import dev.assay.internal.match.Where;
import dev.assay.internal.rows.FileSource;
import dev.assay.internal.rows.LineRange;
import dev.assay.internal.rows.ListedRows;
import dev.assay.internal.rows.PeekedRows;
import dev.assay.internal.rows.RowSource;
import dev.assay.internal.spool.KeptRows;
import dev.assay.spi.format.ByteSource;
import dev.assay.spi.format.RangedSource;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The inputs of one run, as the engine reads them. Closing this deletes whatever was spooled. */
final class OpenInputs implements Closeable {
    private static final int MOST_SYSTEMS = 100;

    /** One of several systems. */
    record Entrant(String name, RowSource rows) {}

    /** A system's own rows, and its sets of references if those are apart. The list is null if the rows are whole. */
    private record Sources(RowSource own, @Nullable List<RowSource> references) {
        void keepReferencesForRereading() throws IOException {
            for (RowSource set : references == null ? List.<RowSource>of() : references) {
                set.keepForRereading();
            }
        }
    }

    private final Request request;
    private final FileReading reading;
    private final Matching matching;
    private final IdentityHashMap<Input.Bytes, ByteSource> files = new IdentityHashMap<>();
    private final Deque<Closeable> opened = new ArrayDeque<>();
    private boolean countsLines;
    private @Nullable LineRange lineRange;

    OpenInputs(Request request) {
        this.request = request;
        this.reading = request.reading();
        this.matching =
                new Matching(request.columns(), request.match() == Request.Match.ORDER, request.skipsUnpaired());
    }

    /** Returns the rows of one system. */
    PeekedRows of(Input input) throws IOException {
        return of(input, true);
    }

    /** Returns the rows of one part of a corpus. */
    PeekedRows ofPart(Input part, boolean countLines) throws IOException {
        countsLines = countLines;
        return of(part, false);
    }

    private PeekedRows of(Input input, boolean whole) throws IOException {
        String field = request.systemsFrom();
        if (field != null) {
            throw new UsageException(Message.of(
                    Message.setting("systems-from"),
                    " is for comparing or ranking. To score each system alone, use ",
                    Message.setting("by", field),
                    "."));
        }
        RowSource rows = matched(sources(input, false), where(whole), 1);
        return peeked(rows, input.system == null ? rows.name() : input.system);
    }

    /** Returns the systems in some inputs: one in each, or all that one holds. */
    List<Entrant> systems(List<Input> inputs) throws IOException {
        String field = request.systemsFrom();
        if (field != null && inputs.size() != 1) {
            throw new UsageException(
                    Message.of(Message.setting("systems-from"), " takes every system from one input. Give just one."));
        }
        List<Entrant> systems = new ArrayList<>();
        for (Input input : inputs) {
            if (field != null) {
                systems.addAll(systemsIn(input, field));
            } else {
                RowSource rows = matched(sources(input, true), where(true), inputs.size());
                String unnamed =
                        input.content instanceof Input.Listed ? "system " + (systems.size() + 1) : nameOf(input, rows);
                systems.add(new Entrant(input.system == null ? unnamed : input.system, rows));
            }
        }
        if (systems.size() < 2) {
            throw new UsageException(
                    field == null
                            ? Message.of(
                                    "two systems or more are needed. Give an input for each, or one input with ",
                                    Message.setting("systems-from", "FIELD"),
                                    ".")
                            : Message.of("\"" + field
                                    + "\" has fewer than two values. Name the field that holds each row's system."));
        }
        return systems;
    }

    /** Returns the rows of several systems, side by side. */
    PeekedRows paired(List<Entrant> systems) {
        return peeked(new MatchedRows(
                systems.stream().map(Entrant::rows).toList(), true, matching.among(systems.size()), Where.ALL));
    }

    /** Returns the line feeds that were read in a part that was cut from JSON Lines. */
    long linesCounted() {
        return lineRange == null ? 0 : lineRange.lineFeeds();
    }

    List<Input> split(Source file, long bytes) throws IOException {
        RangedSource whole = new RangedSource(file.name(), file.size(), file::open, file::spool);
        opened.push(whole);
        if (file.size() > bytes && reading.splitsAtLineEnds(whole)) {
            return LongStream.iterate(0, from -> from < file.size(), from -> from + bytes)
                    .mapToObj(from -> Input.lines(file, from, from + bytes))
                    .toList();
        }
        List<Input> parts = Formats.of(whole).split(whole, bytes).stream()
                .map(piece -> Input.of(file, piece))
                .toList();
        return parts.size() < 2 ? List.of(Input.of(file)) : parts;
    }

    @Override
    public void close() throws IOException {
        Closeable last = opened.poll();
        if (last != null) {
            try (OpenInputs rest = this) {
                last.close();
            }
        }
    }

    /** Each system is matched with the references by itself, so that each has its own unanswered rows. */
    private List<Entrant> systemsIn(Input input, String field) throws IOException {
        Sources all = sources(input, true);
        Where ofSystems = where(true).only(field::equals);
        KeptRows kept = new KeptRows(1);
        opened.push(kept);
        List<Entrant> systems = new ArrayList<>();
        List<SystemRows> split =
                SystemRows.split(ofSystems.of(all.own()), request.columns(), field, MOST_SYSTEMS, kept);
        for (SystemRows system : split) {
            all.keepReferencesForRereading();
            systems.add(new Entrant(
                    system.name(),
                    matched(new Sources(system, all.references()), where(true).without(ofSystems), split.size())));
        }
        return systems;
    }

    private static String nameOf(Input input, RowSource rows) {
        Input own = input.content instanceof Input.WithReferences join ? join.predictions() : input;
        return own.content instanceof Input.Parts parts && parts.folder() != null ? parts.folder() : rows.name();
    }

    /** The first system's order of rows is everyone's, so the order of the inputs must not decide which is first. */
    static List<Entrant> inOrderOfName(List<Entrant> systems) {
        if (systems.size() > MOST_SYSTEMS) {
            throw new UsageException("the limit is " + MOST_SYSTEMS + " systems in one ranking. Leave some out.");
        }
        Map<String, Entrant> byName = new TreeMap<>();
        for (Entrant system : systems) {
            if (byName.put(system.name(), system) != null) {
                throw new UsageException("two systems are named \"" + system.name() + "\". Give each its own name.");
            }
        }
        return List.copyOf(byName.values());
    }

    private PeekedRows peeked(RowSource rows) {
        return peeked(rows, rows.name());
    }

    private PeekedRows peeked(RowSource rows, String name) {
        PeekedRows peeked = new PeekedRows(rows, name);
        opened.push(peeked);
        return peeked;
    }

    private Where where(boolean whole) {
        return new Where(request.where(), request.columns(), whole);
    }

    private RowSource matched(Sources sources, Where where, int systems) {
        if (sources.references() == null) {
            return where.of(sources.own());
        }
        List<RowSource> all = new ArrayList<>(sources.references());
        all.add(0, sources.own());
        return new MatchedRows(all, false, matching.among(systems), where);
    }

    private Sources sources(Input input, boolean paired) throws IOException {
        if (input.content instanceof Input.Listed listed) {
            return new Sources(
                    new ListedRows(input.system == null ? listed.name() : input.system, listed.rows()), null);
        }
        if (input.content instanceof Input.WithQrels search) {
            return new Sources(reading.queries(file(search.run()), file(search.qrels()), paired), null);
        }
        if (input.content instanceof Input.Lines lines) {
            return new Sources(rowsOf(lines), null);
        }
        List<List<ByteSource>> sets = new ArrayList<>();
        if (input.content instanceof Input.WithReferences join) {
            sets.add(distinctFiles(join.predictions()));
            for (Input each : join.references()) {
                sets.add(distinctFiles(each));
            }
        } else {
            sets.add(distinctFiles(input));
            if (!reading.holdOnlyText(sets.get(0))) {
                return new Sources(reading.rows(sets.get(0)), null);
            }
        }
        List<RowSource> sides = reading.sides(sets);
        return new Sources(sides.get(0), sides.subList(1, sides.size()));
    }

    private RowSource rowsOf(Input.Lines lines) throws IOException {
        Source file = lines.file();
        LineRange range = new LineRange(file::open, file.size(), lines.from(), lines.to());
        lineRange = range;
        RangedSource bytes = new RangedSource(
                file.name(), range.size(), countsLines ? range::openCounting : range::open, file::spool);
        opened.push(bytes);
        // A byte-order mark is dropped only from line 1, where a later part cannot start.
        return reading.lines(bytes, Math.max(lines.firstLine(), lines.from() > 0 ? 2 : 1));
    }

    /** A file may be named twice, lie in a folder that is named too, or have a link to it there. */
    private List<ByteSource> distinctFiles(Input input) throws IOException {
        List<ByteSource> all = files(input);
        Map<Object, ByteSource> byIdentity = new HashMap<>();
        for (int i = 0; i < all.size() && all.size() > 1; i++) {
            ByteSource file = all.get(i);
            ByteSource earlier = byIdentity.put(file instanceof FileSource local ? local.identity() : file, file);
            if (earlier != null) {
                throw new InputException(earlier.name() + " and " + file.name()
                        + " are one file, whose rows would count twice. Leave one out.");
            }
        }
        return all;
    }

    private List<ByteSource> files(Input input) throws IOException {
        if (!(input.content instanceof Input.Parts parts)) {
            return List.of(file(input));
        }
        List<ByteSource> all = new ArrayList<>();
        for (Input part : parts.files()) {
            all.addAll(files(part));
        }
        return all;
    }

    private ByteSource file(Input input) throws IOException {
        if (input.content instanceof Input.Parts parts) {
            if (parts.files().size() > 1) {
                throw new UsageException("a run, or its judgments, must be in one file, not "
                        + parts.files().size() + ". Put them together.");
            }
            return file(parts.files().get(0));
        }
        if (!(input.content instanceof Input.Bytes bytes)) {
            throw new UsageException("only files can be read beside each other. Put rows in memory into one list.");
        }
        ByteSource file = files.get(bytes);
        if (file == null) {
            file = bytes.source().get();
            files.put(bytes, file);
            opened.push(file);
        } else {
            file.keepForRereading();
        }
        return file;
    }
}
