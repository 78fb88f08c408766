package dev.assay.internal.parquet;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.assay.spi.format.RangedSource;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.LongSummaryStatistics;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;

/** Cuts a Parquet file into smaller ones, each of some row groups' bytes and a footer of its own. */
final class RowGroups {
    /** In a piece's footer: how many rows of the whole file come before it, so that an error names the right one. */
    private static final String ROWS_BEFORE = "assay.rows_before";

    private static final byte[] MAGIC = "PAR1".getBytes(US_ASCII);

    private RowGroups() {}

    /** Returns pieces of at least {@code bytes} but for the last, or none if the groups do not lie one after another. */
    static List<RangedSource.Piece> split(RangedSource file, long bytes) throws IOException {
        Footer footer = Footer.read(file.name(), file.size(), file::open);
        List<RowGroup> groups = footer.metadata().getRow_groups().stream()
                .filter(group -> group.getNum_rows() > 0)
                .toList();
        long[] starts = new long[groups.size() + 1];
        starts[groups.size()] = footer.start();
        for (int i = groups.size() - 1; i >= 0; i--) {
            LongSummaryStatistics columns = groups.get(i).getColumns().stream()
                    .mapToLong(column -> Pages.start(column.getMeta_data()))
                    .summaryStatistics();
            starts[i] = columns.getMin();
            if (columns.getCount() == 0 || starts[i] < MAGIC.length || columns.getMax() >= starts[i + 1]) {
                return List.of();
            }
        }
        List<RangedSource.Piece> pieces = new ArrayList<>();
        long rows = 0;
        for (int first = 0, next = 1; next <= groups.size(); next++) {
            if (next == groups.size() || starts[next] - starts[first] >= bytes) {
                List<RowGroup> taken = groups.subList(first, next);
                byte[] tail = tail(footer.metadata(), taken, starts[first] - MAGIC.length, rows);
                pieces.add(piece(file, starts[first], starts[next], tail));
                rows += rowsIn(taken);
                first = next;
            }
        }
        return rows == footer.metadata().getNum_rows() ? pieces : List.of();
    }

    static long rowsBefore(FileMetaData footer) {
        List<KeyValue> notes = footer.isSetKey_value_metadata() ? footer.getKey_value_metadata() : List.of();
        return notes.stream()
                .filter(note -> ROWS_BEFORE.equals(note.getKey()))
                .mapToLong(note -> Long.parseLong(note.getValue()))
                .sum();
    }

    /** Returns the end of a file that has only these groups, which it moves {@code shift} bytes towards the start. */
    private static byte[] tail(FileMetaData whole, List<RowGroup> groups, long shift, long rowsBefore)
            throws IOException {
        for (RowGroup group : groups) {
            for (ColumnChunk chunk : group.getColumns()) {
                ColumnMetaData column = chunk.getMeta_data();
                column.setData_page_offset(Pages.start(column) - shift);
                column.unsetDictionary_page_offset();
            }
        }
        FileMetaData footer = new FileMetaData(whole.getVersion(), whole.getSchema(), rowsIn(groups), groups)
                .setCreated_by(whole.getCreated_by())
                .setEncryption_algorithm(whole.getEncryption_algorithm())
                .setKey_value_metadata(List.of(new KeyValue(ROWS_BEFORE).setValue(Long.toString(rowsBefore))));
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Util.writeFileMetaData(footer, out);
        out.write(ByteBuffer.allocate(Integer.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(out.size())
                .array());
        out.write(MAGIC);
        return out.toByteArray();
    }

    private static RangedSource.Piece piece(RangedSource file, long start, long end, byte[] tail) {
        long body = end - start;
        long tailStart = MAGIC.length + body;
        return new RangedSource.Piece(tailStart + tail.length, (from, to) -> {
            long bodyFrom = start + clamp(from - MAGIC.length, body);
            long bodyTo = start + clamp(to - MAGIC.length, body);
            return new SequenceInputStream(Collections.enumeration(List.of(
                    slice(MAGIC, from, to),
                    bodyFrom < bodyTo ? file.open(bodyFrom, bodyTo) : InputStream.nullInputStream(),
                    slice(tail, from - tailStart, to - tailStart))));
        });
    }

    private static InputStream slice(byte[] bytes, long from, long to) {
        int start = (int) clamp(from, bytes.length);
        return new ByteArrayInputStream(bytes, start, (int) clamp(to, bytes.length) - start);
    }

    private static long clamp(long offset, long size) {
        return Math.max(0, Math.min(offset, size));
    }

    private static long rowsIn(List<RowGroup> groups) {
        return groups.stream().mapToLong(RowGroup::getNum_rows).sum();
    }
}
