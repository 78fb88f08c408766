package dev.assay;

import dev.assay.api.UsageException;
import dev.assay.internal.pairing.PairedRows;
import dev.assay.internal.pairing.SystemRows;
import dev.assay.internal.rows.ByteSource;
import dev.assay.internal.rows.Formats;
import dev.assay.internal.rows.ListedRows;
import dev.assay.internal.rows.PeekedRows;
import dev.assay.internal.rows.RangedSource;
import dev.assay.internal.rows.ReadOptions;
import dev.assay.internal.rows.RowSource;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/** The inputs of one run, as the engine reads them. Closing this deletes whatever was spooled. */
final class OpenInputs implements Closeable {
    private static final int MOST_SYSTEMS = 100;

    /** One of several systems. */
    record Entrant(String name, RowSource rows) {}

    private final Request request;
    private final IdentityHashMap<Input.Bytes, ByteSource> files = new IdentityHashMap<>();
    private final Deque<Closeable> opened = new ArrayDeque<>();

    OpenInputs(Request request) {
        this.request = request;
    }

    /** Returns the rows of one system. */
    PeekedRows of(Input input) throws IOException {
        if (request.systemsFrom() != null) {
            throw new UsageException("--systems-from is for comparing or ranking. To score each system alone, use --by "
                    + request.systemsFrom() + ".");
        }
        RowSource rows = rows(input, false);
        return peeked(rows, input.system == null ? rows.name() : input.system);
    }

    /** Returns the systems in some inputs: one in each, or all that one holds. */
    List<Entrant> systems(List<Input> inputs, boolean ranked) throws IOException {
        String field = request.systemsFrom();
        if (field != null && inputs.size() != 1) {
            throw new UsageException("--systems-from takes every system from one input. Give just one.");
        }
        List<Entrant> systems = new ArrayList<>();
        for (Input input : inputs) {
            if (field != null) {
                systems.addAll(split(input, field));
            } else {
                RowSource rows = rows(input, true);
                String unnamed =
                        input.content instanceof Input.Listed ? "system " + (systems.size() + 1) : nameOf(input, rows);
                systems.add(new Entrant(input.system == null ? unnamed : input.system, rows));
            }
        }
        if (systems.size() < 2) {
            throw new UsageException(
                    field == null
                            ? "two systems or more are needed. Give an input for each, or one input with --systems-from FIELD."
                            : "\"" + field
                                    + "\" has fewer than two values. Name the field that holds each row's system.");
        }
        return ranked ? inOrderOfName(systems) : systems;
    }

    /** Returns the rows of several systems, side by side. */
    PeekedRows paired(List<Entrant> systems) {
        return peeked(new PairedRows(
                systems.stream().map(Entrant::rows).toList(), request.columns(), request.skipsUnpaired()));
    }

    boolean canSplit(Input input) throws IOException {
        return input.content instanceof Input.Bytes
                && Installed.FORMATS.splitsAtLineEnds(file(input), request.reading());
    }

    List<Input> splitRowGroups(Source file, long bytes) throws IOException {
        RangedSource whole = new RangedSource(file.name(), file.size(), file::open, file::spool);
        List<Input> parts = Installed.FORMATS.rowGroups(whole, bytes).stream()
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

    /** Each system is joined to the references by itself, so that each has its own unanswered rows. */
    private List<Entrant> split(Input input, String field) throws IOException {
        Input.WithReferences join = input.content instanceof Input.WithReferences given ? given : null;
        RowSource all = rows(join == null ? input : join.predictions(), true);
        List<Entrant> systems = new ArrayList<>();
        for (SystemRows system : SystemRows.split(all, request.columns(), field, MOST_SYSTEMS)) {
            systems.add(new Entrant(system.name(), join == null ? system : joined(join, system::among)));
        }
        return systems;
    }

    private static String nameOf(Input input, RowSource rows) {
        Input own = input.content instanceof Input.WithReferences join ? join.predictions() : input;
        return own.content instanceof Input.Parts parts && parts.folder() != null ? parts.folder() : rows.name();
    }

    /** The first system's order of rows is everyone's, so the order of the inputs must not decide which is first. */
    private static List<Entrant> inOrderOfName(List<Entrant> systems) {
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

    private RowSource rows(Input input, boolean paired) throws IOException {
        ReadOptions options = request.reading();
        if (input.content instanceof Input.Listed listed) {
            return new ListedRows(input.system == null ? listed.name() : input.system, listed.rows());
        }
        if (input.content instanceof Input.WithReferences join) {
            return joined(join, UnaryOperator.identity());
        }
        if (input.content instanceof Input.WithQrels search) {
            return Installed.FORMATS.withQrels(file(search.run()), file(search.qrels()), options, paired);
        }
        if (input.content instanceof Input.Lines lines) {
            return Installed.FORMATS.lines(file(lines.file()), lines.firstLine());
        }
        return Installed.FORMATS.rows(files(input), options);
    }

    private RowSource joined(Input.WithReferences join, UnaryOperator<RowSource> pick) throws IOException {
        List<List<ByteSource>> references = new ArrayList<>();
        for (Input each : join.references()) {
            references.add(files(each));
        }
        return Installed.FORMATS.withReferences(files(join.predictions()), pick, references, request.reading());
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

    /** Found on first use, which rows in memory never come to. */
    private static final class Installed {
        static final Formats FORMATS = ServiceLoader.load(Formats.class, Formats.class.getClassLoader())
                .findFirst()
                .orElseThrow(() -> new IllegalStateException(
                        "files cannot be read without dev.assay:assay-formats on the class path"));

        private Installed() {}
    }
}
