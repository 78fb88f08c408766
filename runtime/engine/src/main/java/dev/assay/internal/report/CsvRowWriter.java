package dev.assay.internal.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.internal.fields.BoundRow;
import dev.assay.internal.run.RowSink;
import dev.assay.internal.run.ScoredBatch;
import dev.assay.internal.run.Vector;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Writes a header, and then each row's scores as a line of CSV. */
public final class CsvRowWriter implements RowSink {
    private final RowColumns columns;
    private final OutputStream out;

    public CsvRowWriter(Vector vector, OutputStream out) throws IOException {
        this.columns = new RowColumns(vector);
        this.out = out;
        List<Object> header = new ArrayList<>(List.of("row", "id"));
        header.addAll(columns.names);
        out.write(Csv.line(header).getBytes(UTF_8));
    }

    @Override
    public Step stage(ScoredBatch batch) {
        double[] figures = columns.figures(batch);
        StringBuilder lines = new StringBuilder();
        for (int i = 0; i < batch.size(); i++) {
            BoundRow row = batch.row(i, 0);
            List<Object> cells = new ArrayList<>(List.of(row.number(), Objects.requireNonNullElse(row.id(), "")));
            for (int column = 0; column < columns.names.size(); column++) {
                cells.add(figures[i * columns.names.size() + column]);
            }
            lines.append(Csv.line(cells));
        }
        byte[] bytes = lines.toString().getBytes(UTF_8);
        return () -> out.write(bytes);
    }
}
