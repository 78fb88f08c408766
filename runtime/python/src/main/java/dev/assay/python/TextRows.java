package dev.assay.python;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.api.Utf8Text;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Rows that came as plain texts, which neither side has to escape. */
final class TextRows extends AbstractList<Map<String, ?>> {
    /** UTF-8 never has this byte. */
    private static final byte BETWEEN_REFERENCES = (byte) 0xFF;

    private final Column predictions;
    private final @Nullable Column references;

    TextRows(Column predictions, @Nullable Column references) {
        this.predictions = predictions;
        this.references = references;
    }

    @Override
    public int size() {
        return predictions.size();
    }

    @Override
    public Map<String, ?> get(int index) {
        Object prediction = predictions.get(index, TextRows::texts);
        return references == null
                ? Map.of("prediction", prediction)
                : Map.of("prediction", prediction, "references", references.get(index, TextRows::texts));
    }

    private static Object texts(byte[] bytes, int from, int to) {
        Utf8Text one = Utf8Text.of(bytes, from, to);
        if (one != null) {
            return one;
        }
        List<String> texts = new ArrayList<>();
        for (int start = from, i = from; i <= to; i++) {
            if (i == to || bytes[i] == BETWEEN_REFERENCES) {
                texts.add(new String(bytes, start, i - start, UTF_8));
                start = i + 1;
            }
        }
        return texts;
    }
}
