package dev.assay.internal.render;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.fasterxml.jackson.core.io.SerializedString;
import dev.assay.internal.json.Json;
import dev.assay.internal.results.ComparedSystems;
import dev.assay.internal.results.ExplainedRow;
import dev.assay.internal.results.MetricList;
import dev.assay.internal.results.RankedSystems;
import dev.assay.internal.results.Renderer;
import dev.assay.internal.results.ScoredRow;
import dev.assay.internal.results.Summary;
import dev.assay.internal.results.Trees;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

/** Writes results as JSON, and each row's scores as one flat object on a line. */
public final class JsonRenderer implements Renderer {
    @Override
    public String format() {
        return "json";
    }

    @Override
    public String escape(String text) {
        return Style.withoutRareControls(
                new String(JsonStringEncoder.getInstance().quoteAsString(text)));
    }

    @Override
    public String render(Summary summary) {
        return write(Trees.of(summary));
    }

    @Override
    public String render(ComparedSystems comparison) {
        return write(Trees.of(comparison));
    }

    @Override
    public String render(RankedSystems ranking) {
        return write(Trees.of(ranking));
    }

    @Override
    public String render(ExplainedRow explanation) {
        return write(Trees.of(explanation));
    }

    @Override
    public String render(MetricList metrics) {
        return write(Trees.of(metrics));
    }

    @Override
    public byte[] rowHeader(ScoredRow.Columns columns) {
        return new byte[0];
    }

    @Override
    public byte[] rowLines(List<ScoredRow> rows) {
        List<SerializedString> names = new ArrayList<>();
        for (String name :
                rows.isEmpty() ? List.<String>of() : rows.get(0).columns().figures()) {
            names.add(new SerializedString(name));
        }
        ByteArrayOutputStream lines = new ByteArrayOutputStream(32 * names.size() * rows.size());
        try (JsonGenerator json = Json.FACTORY.createGenerator(lines)) {
            json.setRootValueSeparator(null);
            for (ScoredRow row : rows) {
                write(row, names, json);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return lines.toByteArray();
    }

    private static void write(ScoredRow row, List<SerializedString> names, JsonGenerator json) throws IOException {
        json.writeStartObject();
        json.writeNumberField("row", row.number());
        if (row.id() != null) {
            json.writeFieldName("id");
            Json.write(row.id(), json);
        }
        for (int column = 0; column < row.columns().kept().size(); column++) {
            json.writeFieldName(row.columns().kept().get(column));
            Json.write(row.kept(column), json);
        }
        for (int column = 0; column < names.size(); column++) {
            json.writeFieldName(names.get(column));
            Json.writeNumber(row.figure(column), json);
        }
        for (int column = 0; column < row.columns().texts().size(); column++) {
            json.writeStringField(row.columns().texts().get(column), row.text(column));
        }
        json.writeEndObject();
        json.writeRaw('\n');
    }

    private static String write(Object tree) {
        return Style.withoutRareControls(Json.toPrettyString(tree)) + "\n";
    }
}
