package dev.assay.internal.jsonlines;

import static dev.assay.api.ByteSearch.HIGH_BITS;
import static dev.assay.api.ByteSearch.LOW_BITS;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.IOContext;
import com.fasterxml.jackson.core.json.UTF8StreamJsonParser;
import com.fasterxml.jackson.core.sym.ByteQuadsCanonicalizer;
import dev.assay.api.ByteSearch;
import dev.assay.api.Utf8;
import dev.assay.api.Utf8Text;
import dev.assay.spi.format.UndecodedList;
import dev.assay.spi.format.support.JsonValues;
import java.io.CharConversionException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Jackson's parser, with two things that it does not offer: it is pointed at one line of a block after another, and it
 * hands a string on as bytes. Jackson still does all the grammar, the escapes and the messages.
 */
final class LineParser extends UTF8StreamJsonParser {
    private static final JsonFactory FACTORY = new JsonFactory(JsonValues.FACTORY, null) {
        @Override
        protected JsonParser _createParser(byte[] bytes, int offset, int length, IOContext context) {
            return new LineParser(
                    context, _parserFeatures, _byteSymbolCanonicalizer.makeChild(_factoryFeatures), bytes);
        }
    };

    /** The line is UTF-8 up to here. Jackson lets some bad bytes through, which would change a score. */
    private int checked;

    private byte[] unescaped = new byte[1024];

    private LineParser(IOContext context, int features, ByteQuadsCanonicalizer names, byte[] bytes) {
        super(context, features, null, null, names, bytes, 0, 0, 0, false);
    }

    static LineParser over(byte[] block) throws IOException {
        return (LineParser) FACTORY.createParser(block, 0, block.length);
    }

    void startLine(int start, int end) {
        byte[] bytes = _inputBuffer;
        // Files that were joined end to end may each have brought a BOM.
        boolean bom = end - start > 3 && bytes[start] == -17 && bytes[start + 1] == -69 && bytes[start + 2] == -65;
        _currInputRowStart = start;
        _inputPtr = bom ? start + 3 : start;
        _inputEnd = end;
        checked = start;
    }

    /** Returns false if another token follows. */
    boolean endLine() throws IOException {
        checkUpTo(_inputEnd);
        byte[] bytes = _inputBuffer;
        // Jackson would close itself at the end of the line.
        while (_inputPtr < _inputEnd
                && (bytes[_inputPtr] == ' ' || bytes[_inputPtr] == '\t' || bytes[_inputPtr] == '\r')) {
            _inputPtr++;
        }
        return _inputPtr == _inputEnd || nextToken() == null;
    }

    /** Reads the value that starts at the current token, and leaves a text, or a list's texts, undecoded. */
    @Nullable
    Object readColumn() throws IOException {
        if (_currToken != JsonToken.START_ARRAY) {
            return readItem();
        }
        List<@Nullable Object> items = new ArrayList<>();
        boolean ofTexts = nextToken() == JsonToken.VALUE_STRING;
        for (; _currToken != JsonToken.END_ARRAY; nextToken()) {
            items.add(ofTexts ? readItem() : JsonValues.readValue(this));
        }
        return ofTexts ? new UndecodedList(items.toArray()) : items;
    }

    @Override
    public String getText() throws IOException {
        return _currToken == JsonToken.VALUE_STRING && _tokenIncomplete
                ? readText().toString()
                : super.getText();
    }

    private @Nullable Object readItem() throws IOException {
        return _currToken == JsonToken.VALUE_STRING ? readText() : JsonValues.readValue(this);
    }

    private Utf8Text readText() throws IOException {
        int start = _inputPtr;
        checkUpTo(start);
        _inputPtr = stringBreak(_inputBuffer, start, _inputEnd);
        Utf8Text text = isAt('"') ? Utf8Text.of(_inputBuffer, start, _inputPtr) : unescape(start);
        if (text == null) {
            // A fault, or a surrogate without its pair: Jackson knows what to do with both.
            _inputPtr = start;
            return Utf8Text.of(super.getText());
        }
        _tokenIncomplete = false;
        checked = ++_inputPtr;
        return text;
    }

    /** Goes on from a string's first break to its closing quotation mark, or returns null. */
    private @Nullable Utf8Text unescape(int start) throws IOException {
        if (_inputEnd - start > unescaped.length) {
            unescaped = new byte[Math.max(_inputEnd - start, 2 * unescaped.length)];
        }
        int size = 0;
        for (int from = start; ; ) {
            System.arraycopy(_inputBuffer, from, unescaped, size, _inputPtr - from);
            size += _inputPtr - from;
            if (!isAt('\\')) {
                return isAt('"') ? Utf8Text.of(Arrays.copyOf(unescaped, size), 0, size) : null;
            }
            int c = escape();
            if (Character.isHighSurrogate((char) c) && isAt('\\')) {
                char low = escape();
                c = Character.isLowSurrogate(low) ? Character.toCodePoint((char) c, low) : c;
            }
            size = Utf8.put(c, unescaped, size);
            from = _inputPtr;
            _inputPtr = stringBreak(_inputBuffer, from, _inputEnd);
        }
    }

    /** Finds what a JSON string cannot hold as it is: a quotation mark, a backslash or a control character. */
    static int stringBreak(byte[] bytes, int from, int to) {
        int i = from;
        for (int end = Math.min(to, bytes.length - 7); i < end; i += Long.BYTES) {
            long eight = ByteSearch.eight(bytes, i);
            long found = (((eight ^ ('"' * LOW_BITS)) - LOW_BITS)
                            | ((eight ^ ('\\' * LOW_BITS)) - LOW_BITS)
                            | (eight - ' ' * LOW_BITS))
                    & ~eight
                    & HIGH_BITS;
            if (found != 0) {
                return Math.min(to, i + ByteSearch.firstMarked(found));
            }
        }
        while (i < to && bytes[i] != '"' && bytes[i] != '\\' && (bytes[i] & 0xFF) >= ' ') {
            i++;
        }
        return Math.min(to, i);
    }

    private char escape() throws IOException {
        _inputPtr++;
        return _decodeEscaped();
    }

    private boolean isAt(char c) {
        return _inputPtr < _inputEnd && _inputBuffer[_inputPtr] == c;
    }

    private void checkUpTo(int end) throws CharConversionException {
        if (Utf8.firstInvalid(_inputBuffer, checked, end) >= 0) {
            throw new CharConversionException("not valid UTF-8.");
        }
        checked = end;
    }
}
