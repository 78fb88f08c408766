package dev.assay.api;

import java.util.List;
import java.util.Map;

/** One model output with what it is judged against, from whatever file or request. */
public interface Row {
    /** Returns whether the field is there and not null. */
    boolean has(Field<?> field);

    /** Returns whether the row has a column for the field, and that holds null or is a cell with no value. */
    default boolean isNull(Field<?> field) {
        return false;
    }

    /**
     * Returns whether a list in the field is meant as several values, and not as one array: it comes from several columns
     * or files, or from a column with a usual name in the plural, such as {@code references}.
     */
    default boolean holdsSeveral(Field<?> field) {
        return false;
    }

    /**
     * Returns a field's value.
     *
     * @throws BadRowException if it is missing, null or of another type
     */
    <T> T get(Field<T> field);

    /** Returns the columns that are not null, as the file has them, so that an error can say what there is to choose. */
    default Map<String, Object> columns() {
        return Map.of();
    }

    /** Returns {@link Field#PREDICTION}. */
    default String prediction() {
        return get(Field.PREDICTION);
    }

    /** Returns {@link Field#REFERENCES}, which is never empty. */
    default List<String> references() {
        return get(Field.REFERENCES);
    }

    /** Returns the prediction as bytes, which for many files spares making a string. */
    default Utf8Text predictionUtf8() {
        return Utf8Text.of(prediction());
    }

    /** Returns the references as bytes. */
    default List<Utf8Text> referencesUtf8() {
        return references().stream().map(Utf8Text::of).toList();
    }
}
