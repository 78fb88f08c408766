package dev.assay.internal.parquet;

import dev.assay.InputException;
import dev.assay.spi.format.Header;
import dev.assay.spi.format.support.Limits;
import dev.assay.spi.format.support.Records;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.MessageColumnIO;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.io.api.GroupConverter;
import org.apache.parquet.io.api.RecordMaterializer;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/** The rows of a Parquet file. */
final class ParquetFile implements Records {
    private final String name;
    private final Storage storage;
    private final long rows;
    private final long rowsBefore;
    private final Header header;
    private final List<ColumnDescriptor> columns;
    private final MessageColumnIO layout;
    private final Iterator<RowGroup> groups;
    private final RowSize size;
    private final Assembler assembler;
    private final Map<ColumnDescriptor, Pages> pages = new HashMap<>();
    private @Nullable RecordReader<List<@Nullable Object>> reader;
    private long leftInGroup;
    private long count;

    static Records open(String name, Path file) throws IOException {
        Storage storage = new Storage(name, file);
        try {
            return new ParquetFile(name, storage);
        } catch (IOException | RuntimeException | StackOverflowError e) {
            storage.close();
            throw failure(storage, e);
        }
    }

    private ParquetFile(String name, Storage storage) throws IOException {
        FileMetaData footer = storage.footer();
        if (footer.isSetEncryption_algorithm()) {
            throw new InputException(name + " is an encrypted Parquet file. Save it without encryption.");
        }
        if (footer.getSchemaSize() > Limits.COLUMNS) {
            throw Limits.tooManyColumns(name);
        }
        if (footer.getRow_groups().stream().mapToLong(RowGroup::getNum_rows).sum() != footer.getNum_rows()) {
            throw storage.damaged();
        }
        Node root = Node.read(name, footer.getSchemaIterator(), 0);
        MessageType schema = new MessageType("row", root.fields());
        this.name = name;
        this.storage = storage;
        this.rows = footer.getNum_rows();
        this.rowsBefore = RowGroups.rowsBefore(footer);
        this.header = new Header(root.children().stream().map(Node::name).toList());
        this.columns = schema.getColumns();
        this.layout = new ColumnIOFactory(footer.getCreated_by()).getColumnIO(schema);
        this.groups = footer.getRow_groups().iterator();
        this.size = new RowSize(name);
        this.assembler = new Assembler(root, size);
    }

    @Override
    public @Nullable Entry next() {
        try {
            while (leftInGroup <= 0) {
                if (!groups.hasNext()) {
                    return null;
                }
                startGroup(groups.next());
            }
            leftInGroup--;
            size.start(rowsBefore + ++count);
            List<@Nullable Object> values = Objects.requireNonNull(reader).read();
            storage.expand(size.values());
            return new Entry(header, values, rowsBefore + count, size.bytes() + 16 * size.values(), null);
        } catch (RuntimeException e) {
            throw failure(storage, e);
        }
    }

    private void startGroup(RowGroup group) {
        reader = null;
        pages.values().forEach(Pages::release);
        pages.clear();
        leftInGroup = group.getNum_rows();
        if (leftInGroup <= 0) {
            return;
        }
        for (ColumnDescriptor column : columns) {
            pages.put(
                    column,
                    new Pages(storage, group.getColumns().get(pages.size()).getMeta_data()));
        }
        PageReadStore store = new PageReadStore() {
            @Override
            public PageReader getPageReader(ColumnDescriptor column) {
                return Objects.requireNonNull(pages.get(column));
            }

            @Override
            public long getRowCount() {
                return group.getNum_rows();
            }
        };
        reader = layout.getRecordReader(store, assembler);
    }

    @Override
    public String place(long number) {
        return name + ", row " + number;
    }

    @Override
    public long position() {
        return count;
    }

    @Override
    public long size() {
        return rows;
    }

    @Override
    public void close() throws IOException {
        storage.close();
    }

    /** The decoders report damage with exceptions of every kind, and wrap ours in them. */
    private static InputException failure(Storage storage, Throwable thrown) {
        for (Throwable cause = thrown; cause != null; cause = cause.getCause()) {
            if (cause instanceof InputException known) {
                return known;
            }
        }
        InputException damaged = storage.damaged();
        damaged.addSuppressed(thrown);
        return damaged;
    }

    private static final class Assembler extends RecordMaterializer<List<@Nullable Object>> {
        private final Group root;
        private List<@Nullable Object> row = List.of();

        Assembler(Node node, RowSize size) {
            this.root = new Group(node, /* isRow= */ true, size, values -> row = values);
        }

        @Override
        public List<@Nullable Object> getCurrentRecord() {
            return row;
        }

        @Override
        public GroupConverter getRootConverter() {
            return root;
        }
    }
}
