package dev.assay.internal.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import java.io.IOException;

/** Writes {@code "name": []} where Jackson would write {@code "name" : [ ]}. Jackson has settings for that only from 2.17. */
final class Indented extends DefaultPrettyPrinter {
    private static final long serialVersionUID = 1L;

    @Override
    public void writeObjectFieldValueSeparator(JsonGenerator out) throws IOException {
        out.writeRaw(": ");
    }

    @Override
    public void writeEndObject(JsonGenerator out, int members) throws IOException {
        if (members > 0) {
            super.writeEndObject(out, members);
        } else {
            _nesting--;
            out.writeRaw('}');
        }
    }

    @Override
    public void writeEndArray(JsonGenerator out, int items) throws IOException {
        if (items > 0) {
            super.writeEndArray(out, items);
        } else {
            out.writeRaw(']');
        }
    }
}
