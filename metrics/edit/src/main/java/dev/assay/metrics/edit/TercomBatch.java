package dev.assay.metrics.edit;

import dev.assay.api.Batch;
import dev.assay.api.Derivation;
import dev.assay.api.Field;
import dev.assay.api.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** A batch with its texts rewritten. An analyzer's own rewrite will not do, as it cannot tell a reference. */
final class TercomBatch implements Batch {
    private final Batch rows;
    private final TercomText text;

    TercomBatch(Batch rows, TercomText text) {
        this.rows = rows;
        this.text = text;
    }

    @Override
    public int size() {
        return rows.size();
    }

    @Override
    public Row row(int index) {
        Row row = rows.row(index);
        return new Row() {
            @Override
            public boolean has(Field<?> field) {
                return row.has(field);
            }

            @Override
            public <T> T get(Field<T> field) {
                return row.get(field);
            }

            @Override
            public String prediction() {
                return text.prediction(row.prediction());
            }

            @Override
            public List<String> references() {
                List<String> references = new ArrayList<>();
                for (String reference : row.references()) {
                    references.add(text.reference(reference));
                }
                return references;
            }
        };
    }

    @Override
    public <T> T derive(Derivation<T> derivation) {
        return derivation.from(this);
    }

    @Override
    public <T> T scratch(Class<T> type, Supplier<T> create) {
        return rows.scratch(type, create);
    }
}
