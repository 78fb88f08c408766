package dev.assay.internal.xlsx;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.assay.spi.format.support.Limits;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** Cells that were merged downwards. Only the top one stores the value, but it stands beside every row. */
final class MergedCells {
    private static final String MARK = "mergeCell";
    private static final int BYTES_EACH = 32;

    private record Merge(int column, int firstRow, int lastRow) {}

    private record Spread(Object value, int lastRow) {}

    private final PriorityQueue<Merge> coming = new PriorityQueue<>(Comparator.comparingInt(Merge::firstRow));
    private final Map<Integer, Spread> byColumn = new HashMap<>();

    /** A sheet lists its merges after its rows, so this takes a pass of its own. */
    void read(Archive archive, String path) throws IOException {
        if (!mentionsMerges(archive, path)) {
            return;
        }
        try (Part part = archive.part(path)) {
            while (part.find(MARK)) {
                String[] corners = part.attribute("ref").split(":", -1);
                int first = Sheet.row(corners[0]);
                int last = Sheet.row(corners[corners.length - 1]);
                if (last > first) {
                    coming.add(new Merge(Sheet.column(corners[0]), first, last));
                }
                if ((long) coming.size() * BYTES_EACH > Limits.heldBytes()) {
                    throw Limits.holdsTooMuch("the merged cells of " + archive.name, "Unmerge them.");
                }
            }
        }
    }

    /** Copies merged values into a row. Rows come in order. */
    void fill(int row, List<@Nullable Object> cells) {
        for (Map.Entry<Integer, Spread> merge : new ArrayList<>(byColumn.entrySet())) {
            if (row > merge.getValue().lastRow()) {
                byColumn.remove(merge.getKey());
            } else {
                Sheet.put(cells, merge.getKey(), merge.getValue().value());
            }
        }
        while (!coming.isEmpty() && coming.element().firstRow() <= row) {
            Merge merge = coming.remove();
            Object value = merge.firstRow() == row && merge.column() < cells.size() ? cells.get(merge.column()) : null;
            if (value != null) {
                byColumn.put(merge.column(), new Spread(value, merge.lastRow()));
            }
        }
    }

    /** Unpacking is many times faster than parsing, and most sheets have no merges. */
    private static boolean mentionsMerges(Archive archive, String path) throws IOException {
        try (InputStream in = archive.open(path)) {
            byte[] bytes = new byte[1 << 16];
            String tail = "";
            for (int read = in.read(bytes); read >= 0; read = in.read(bytes)) {
                String text = tail + new String(bytes, 0, read, ISO_8859_1);
                if (text.contains(MARK)) {
                    return true;
                }
                tail = text.substring(Math.max(0, text.length() - MARK.length()));
            }
            return false;
        }
    }
}
