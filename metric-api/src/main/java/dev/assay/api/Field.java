package dev.assay.api;

import java.util.List;

/**
 * A part of a row, with the type that it is read as. Users map a column to it with {@code --column NAME=...}.
 *
 * @param <T> the type of its value
 */
@SuppressWarnings("UnusedTypeParameter") // Row.get reads it.
public final class Field<T> {
    /** How a stored value becomes a field's value. */
    public enum Kind {
        /** One text. A number or a boolean is read as it was written. */
        TEXT,
        /** One text, or a list of them. A null in a list is read as empty text. */
        TEXTS,
        /** One number. */
        NUMBER,
        /** Any JSON value. */
        JSON
    }

    /** The model's output. */
    public static final Field<String> PREDICTION = text("prediction");

    /** What the output is judged against. Blanks are dropped; a row with only blanks has one empty reference. */
    public static final Field<List<String>> REFERENCES = texts("references");

    private final String name;
    private final Kind kind;

    private Field(String name, Kind kind) {
        this.name = name;
        this.kind = kind;
    }

    private static <T> Field<T> named(String name, Kind kind) {
        return new Field<>(Names.require(name, "field name"), kind);
    }

    /** Returns a field of one text. */
    public static Field<String> text(String name) {
        return named(name, Kind.TEXT);
    }

    /** Returns a field of any number of texts. */
    public static Field<List<String>> texts(String name) {
        return named(name, Kind.TEXTS);
    }

    /** Returns a field of one number. */
    public static Field<Double> number(String name) {
        return named(name, Kind.NUMBER);
    }

    /**
     * Returns a field of any shape: a {@code String}, {@code Boolean}, {@code Number}, {@code List} or {@code Map} with
     * {@code String} keys. Lists and maps may hold nulls and must not be changed. A number's {@code toString()} is the
     * text that the file had, so a long id loses no digit.
     */
    public static Field<Object> json(String name) {
        return named(name, Kind.JSON);
    }

    /** Returns a field like {@link #json} for a column or path that a user named, such as {@code result.passed}. */
    public static Field<Object> column(String path) {
        return new Field<>(path, Kind.JSON);
    }

    /** Returns the name that rows use. */
    public String name() {
        return name;
    }

    /** Returns how the field is read. */
    public Kind kind() {
        return kind;
    }
}
