package dev.assay;

import dev.assay.api.UsageException;
import dev.assay.internal.input.Folder;
import dev.assay.internal.rows.FileSource;
import dev.assay.spi.format.ByteSource;
import dev.assay.spi.format.RangedSource;
import dev.assay.spi.format.support.StreamSource;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Where rows come from. It is immutable, and nothing is read until an {@link Evaluator} is given it.
 *
 * <pre>{@code
 * Input.file(Path.of("answers.parquet"));
 * Input.file(Path.of("answers.jsonl")).withReferences(Input.file(Path.of("gold.csv")));
 * Input.file(Path.of("run.txt")).withQrels(Input.file(Path.of("qrels.txt")));
 * }</pre>
 */
public final class Input {
    /** What an input is made of. */
    sealed interface Content {}

    record Listed(String name, List<?> rows) implements Content {}

    /** Inputs that share one of these read the same bytes. */
    record Bytes(Supplier<ByteSource> source) implements Content {}

    /** {@code folder} is the name of the one that holds them, if they were found so. */
    record Parts(List<Input> files, @Nullable String folder) implements Content {}

    record WithReferences(Input predictions, List<Input> references) implements Content {}

    record WithQrels(Input run, Input qrels) implements Content {}

    /** The lines of JSON that start within some bytes of a file. */
    record Lines(Source file, long from, long to, long firstLine) implements Content {}

    final Content content;
    final @Nullable String system;

    /** 0 if the input's place in its corpus is not known. */
    final long firstRow;

    private Input(Content content, @Nullable String system, long firstRow) {
        this.content = content;
        this.system = system;
        this.firstRow = firstRow;
    }

    private Input(Content content) {
        this(content, null, 0);
    }

    /** Returns rows in memory, each a map from field to a string, number, boolean, list or map. */
    public static Input rows(List<? extends Map<String, ?>> rows) {
        return listed("the list", rows);
    }

    /**
     * Returns a file in any format that the command line reads, or a folder of such files as one corpus. A folder's files
     * come in natural order, without backups and those that start with {@code _} or a dot.
     *
     * @throws InputException if there is none to read
     */
    public static Input file(Path path) {
        List<Input> files = new ArrayList<>();
        for (Path file : Folder.files(path)) {
            FileSource.of(file);
            files.add(new Input(new Bytes(() -> FileSource.of(file))));
        }
        return Files.isDirectory(path) ? new Input(new Parts(files, path.toString())) : files.get(0);
    }

    /**
     * Chooses and orders the files of a folder that is not on a disk, as {@link #file} does.
     *
     * @param paths the paths within the folder, with slashes
     * @throws InputException if the folder is a Delta table, or seems to hold a file twice
     */
    public static List<String> filesOf(String folder, Collection<String> paths) {
        return Folder.choose(folder, paths);
    }

    /** Returns several files or folders as one corpus, in this order. Each file may have a format of its own. */
    public static Input concat(List<Input> files) {
        if (files.isEmpty()) {
            throw new UsageException("there is no file to read. Give at least one.");
        }
        return files.size() == 1 ? files.get(0) : new Input(new Parts(List.copyOf(files), null));
    }

    /** Returns a file that comes as a stream, for one run, which closes it. The name's extension hints at the format. */
    public static Input stream(String name, InputStream bytes) {
        return new Input(new Bytes(() -> new StreamSource(name, -1, false, () -> bytes)));
    }

    /** Returns a file that is kept somewhere else. */
    public static Input of(Source source) {
        return of(source, new RangedSource.Piece(source.size(), source::open));
    }

    static Input of(Source source, RangedSource.Piece piece) {
        return new Input(new Bytes(() -> new RangedSource(source.name(), piece.size(), piece.opener(), source::spool)));
    }

    /**
     * Takes this file as the predictions, and others as their references. They are joined by id where all have one, and
     * else by order. A file without a column for its field has a text on each line.
     */
    public Input withReferences(Input... references) {
        return new Input(new WithReferences(this, List.of(references)), system, firstRow);
    }

    /** Takes this file as a run of search results, and another as its judgments. */
    public Input withQrels(Input qrels) {
        return new Input(new WithQrels(this, qrels), system, firstRow);
    }

    /** Names the system in a comparison or a ranking, or on its page. By default it goes by its file's name. */
    public Input named(String system) {
        return new Input(content, system, firstRow);
    }

    /** Returns this as the part of a corpus that starts at a row, and at a line of its file. */
    Input placed(long row, long line) {
        if (row < 1 || line < 1) {
            throw new UsageException(
                    "rows and lines count from 1, so a part cannot start at " + Math.min(row, line) + ".");
        }
        return new Input(
                content instanceof Lines lines ? new Lines(lines.file(), lines.from(), lines.to(), line) : content,
                system,
                row);
    }

    static Input lines(Source file, long from, long to) {
        return new Input(new Lines(file, from, to, 1));
    }

    static Input listed(String name, List<?> rows) {
        return new Input(new Listed(name, rows));
    }
}
