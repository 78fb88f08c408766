package dev.assay.metrics.classifier;

import dev.assay.api.Field;
import dev.assay.api.Row;
import java.util.List;
import java.util.Optional;

/** Which of a row's texts a classifier reads before the prediction. */
enum Pair {
    NONE,
    PROMPT,
    CONTEXT,
    REFERENCES;

    static final Field<String> PROMPT_FIELD = Field.text("prompt");
    static final Field<List<String>> CONTEXT_FIELD = Field.texts("context");

    Optional<Field<?>> field() {
        return switch (this) {
            case NONE -> Optional.empty();
            case PROMPT -> Optional.of(PROMPT_FIELD);
            case CONTEXT -> Optional.of(CONTEXT_FIELD);
            case REFERENCES -> Optional.of(Field.REFERENCES);
        };
    }

    List<String> textsOf(Row row) {
        return switch (this) {
            case NONE -> List.of();
            case PROMPT -> List.of(row.get(PROMPT_FIELD));
            case CONTEXT -> row.get(CONTEXT_FIELD);
            case REFERENCES -> row.references();
        };
    }
}
