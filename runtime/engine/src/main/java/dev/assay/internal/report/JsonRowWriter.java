package dev.assay.internal.report;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import dev.assay.internal.fields.BoundRow;
import dev.assay.internal.json.Json;
import dev.assay.internal.run.RowSink;
import dev.assay.internal.run.ScoredBatch;
import dev.assay.internal.run.Vector;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;

/** Writes each row's scores as one flat JSON object on a line. */
public final class JsonRowWriter implements RowSink {
    private final RowColumns columns;
    private final List<SerializedString> names;
    private final OutputStream out;

    public JsonRowWriter(Vector vector, OutputStream out) {
        this.columns = new RowColumns(vector);
        this.names = columns.names.stream().map(SerializedString::new).toList();
        this.out = out;
    }

    @Override
    public Step stage(ScoredBatch batch) {
        double[] figures = columns.figures(batch);
        ByteArrayOutputStream lines = new ByteArrayOutputStream(32 * figures.length);
        try (JsonGenerator json = Json.FACTORY.createGenerator(lines)) {
            json.setRootValueSeparator(null);
            for (int i = 0; i < batch.size(); i++) {
                write(batch.row(i, 0), figures, i * names.size(), json);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return () -> lines.writeTo(out);
    }

    private void write(BoundRow row, double[] figures, int start, JsonGenerator json) throws IOException {
        json.writeStartObject();
        json.writeNumberField("row", row.number());
        Object id = row.id();
        if (id != null) {
            json.writeFieldName("id");
            Json.write(id, json);
        }
        for (int column = 0; column < names.size(); column++) {
            json.writeFieldName(names.get(column));
            Json.writeNumber(figures[start + column], json);
        }
        json.writeEndObject();
        json.writeRaw('\n');
    }
}
