package dev.assay.internal.jsonfile;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.util.JsonParserDelegate;
import dev.assay.InputException;
import dev.assay.internal.textfile.TextFile;
import dev.assay.spi.format.support.JsonValues;
import dev.assay.spi.format.support.Limits;
import dev.assay.spi.format.support.StrictReader;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A place in a JSON file, which moves forward. Malformed JSON is an error that names its line. */
final class JsonCursor implements Closeable {
    private final String name;
    private final StrictReader text;
    private final JsonParser parser;
    private long valuesLeft = Long.MAX_VALUE;

    /** Opens a file at the value that a path of keys leads to. The empty path is the file's first value. */
    static JsonCursor at(TextFile file, List<String> path) throws IOException {
        JsonCursor cursor = new JsonCursor(file);
        try {
            cursor.next();
            for (String key : path) {
                while (cursor.nextValue() && !cursor.key().equals(key)) {
                    cursor.skip();
                }
            }
            return cursor;
        } catch (IOException | RuntimeException e) {
            cursor.close();
            throw e;
        }
    }

    /** Opens a file before its first value. */
    JsonCursor(TextFile file) throws IOException {
        this.name = file.name();
        this.text = file.reader();
        this.parser = new JsonParserDelegate(JsonValues.FACTORY.createParser(text)) {
            @Override
            public @Nullable JsonToken nextToken() throws IOException {
                JsonToken token = delegate.nextToken();
                if (token != null && token != JsonToken.FIELD_NAME && !token.isStructEnd() && --valuesLeft < 0) {
                    throw new InputException(name + ", line " + line() + ": " + Limits.TOO_MANY_VALUES);
                }
                return token;
            }
        };
    }

    /** Moves to the next token, which is null at the end. */
    @Nullable
    JsonToken next() throws IOException {
        try {
            return parser.nextToken();
        } catch (JsonProcessingException e) {
            throw malformed(JsonValues.describe(e));
        }
    }

    /** Moves to the next value of the array or object that the cursor is in, or returns false at its end. */
    boolean nextValue() throws IOException {
        JsonToken token = next();
        token = token == JsonToken.FIELD_NAME ? next() : token;
        return token != null && !token.isStructEnd();
    }

    JsonToken token() {
        return parser.currentToken();
    }

    /** Returns the current value's key, which is empty in an array. */
    String key() throws IOException {
        String key = parser.currentName();
        return key == null ? "" : key;
    }

    /** Reads the current value, within the limit on a row. */
    @Nullable
    Object read() throws IOException {
        text.startRow(line());
        valuesLeft = Limits.ROW_VALUES;
        try {
            return JsonValues.readValue(parser);
        } catch (JsonProcessingException e) {
            throw malformed(JsonValues.describe(e));
        } finally {
            valuesLeft = Long.MAX_VALUE;
            text.endRow();
        }
    }

    /** Moves to the end of the current value. */
    void skip() throws IOException {
        try {
            parser.skipChildren();
        } catch (JsonProcessingException e) {
            throw malformed(JsonValues.describe(e));
        }
    }

    long line() {
        return parser.currentLocation().getLineNr();
    }

    /** Returns how many characters were parsed. */
    long offset() {
        return parser.currentLocation().getCharOffset();
    }

    long position() {
        return text.position();
    }

    InputException malformed(String problem) {
        return new InputException(name + ", line " + line() + ": " + problem + ". Mend the JSON there.");
    }

    @Override
    public void close() throws IOException {
        parser.close();
    }
}
