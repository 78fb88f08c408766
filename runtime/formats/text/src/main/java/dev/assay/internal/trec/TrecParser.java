package dev.assay.internal.trec;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.assay.api.BadRowException;
import dev.assay.api.ByteSearch;
import dev.assay.api.Utf8;

/**
 * Reads one query's lines into its documents, in one pass and with no object for a plain line. Each line must end
 * in a line feed, and the last must have seven more bytes after it.
 */
final class TrecParser {
    /** A double holds each of these exactly, and any whole number below the last. */
    private static final double[] POWERS_OF_TEN = {
        1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15
    };

    private final TrecFormat format;
    private final byte[] bytes;
    private final int queryLength;
    private final QueryDocuments documents;

    // What the current line holds.
    private long idHash;
    private boolean idIsUtf8;
    private double number;

    TrecParser(TrecFormat format, byte[] bytes, int queryLength, QueryDocuments documents) {
        this.format = format;
        this.bytes = bytes;
        this.queryLength = queryLength;
        this.documents = documents;
    }

    /**
     * Adds the document of the line that starts at an index, and returns where the next line starts.
     *
     * @throws BadRowException with what is wrong, to follow the line's place
     */
    int add(int start) {
        int queryStart = bytes[start] > ' ' ? start : nextWord(bytes, start, 0);
        int idStart = nextWord(bytes, queryStart + queryLength, format.wordsBeforeDocument);
        int idEnd = cutId(idStart);
        int numberStart = nextWord(bytes, idEnd, format.wordsBeforeValue);
        int numberEnd = cutNumber(numberStart);
        int rest = nextWord(bytes, numberEnd, 0);
        // trec_eval ignores what follows a run's tag. A qrels line with more words is most likely a run's.
        if (numberStart == numberEnd || (bytes[rest] != '\n') != (format == TrecFormat.RUN)) {
            throw new BadRowException("this is not a " + format.noun + " line, which has the form: " + format.layout);
        }
        if (!idIsUtf8) {
            throw new BadRowException("not valid UTF-8. Save the file as UTF-8, or name its encoding");
        }
        double value = format == TrecFormat.RUN ? number : format.wholeValue(number);
        if (Double.isNaN(value)) {
            throw new BadRowException(format.badValue());
        }
        if (!documents.add(idStart, idEnd, idHash, value)) {
            throw new BadRowException("the document " + Utf8.decode(bytes, idStart, idEnd)
                    + " is listed twice for one query. Keep one of its lines");
        }
        return ByteSearch.find('\n', bytes, rest, bytes.length) + 1;
    }

    /** Passes spaces and so many words, and returns where the next word starts or the line ends. */
    static int nextWord(byte[] bytes, int from, int words) {
        for (int i = from, left = words; ; left--) {
            byte b = bytes[i];
            while (b == ' ' || (b <= '\r' && b >= '\t' && b != '\n')) {
                b = bytes[++i];
            }
            if (left == 0) {
                return i;
            }
            while (b > ' ' || (b != ' ' && isWord(b))) {
                b = bytes[++i];
            }
        }
    }

    static int wordEnd(byte[] bytes, int from) {
        int i = from;
        while (isWord(bytes[i])) {
            i++;
        }
        return i;
    }

    private static boolean isWord(byte b) {
        return b != ' ' && (b < '\t' || b > '\r');
    }

    /** Hashes the id that starts at an index, and returns its end. */
    private int cutId(int start) {
        long hash = 0;
        for (int i = start; ; i += Long.BYTES) {
            long eight = ByteSearch.eight(bytes, i);
            // This marks the first byte that is a space, is below it or is not ASCII.
            long stops = ((eight - '!' * ByteSearch.LOW_BITS) | eight) & ByteSearch.HIGH_BITS;
            if (stops != 0) {
                int length = ByteSearch.firstMarked(stops);
                if (isWord(bytes[i + length])) {
                    break;
                }
                idHash = QueryDocuments.mix(hash, eight & ((1L << (Byte.SIZE * length)) - 1));
                idIsUtf8 = true;
                return i + length;
            }
            hash = QueryDocuments.mix(hash, eight);
        }
        // The id has a control character, or is not ASCII.
        int end = wordEnd(bytes, start);
        idHash = QueryDocuments.hash(bytes, start, end);
        idIsUtf8 = Utf8.firstInvalid(bytes, start, end) < 0;
        return end;
    }

    /** Reads the word that starts at an index as a number, or else as NaN, and returns its end. */
    private int cutNumber(int start) {
        int first = bytes[start] == '-' ? start + 1 : start;
        int i = first;
        long digits = 0;
        for (int b = bytes[i]; b >= '0' && b <= '9'; b = bytes[++i]) {
            digits = 10 * digits + (b - '0');
        }
        int whole = i - first;
        int fraction = bytes[i] == '.' ? ++i : i;
        for (int b = bytes[i]; b >= '0' && b <= '9'; b = bytes[++i]) {
            digits = 10 * digits + (b - '0');
        }
        int decimals = i - fraction;
        if (whole + decimals >= POWERS_OF_TEN.length || isWord(bytes[i])) {
            i = wordEnd(bytes, i);
            number = TrecFormat.anyNumber(new String(bytes, start, i - start, ISO_8859_1));
        } else {
            // Both operands are exact, so the quotient is rounded correctly.
            double size = whole + decimals == 0 ? Double.NaN : digits / POWERS_OF_TEN[decimals];
            number = first == start ? size : -size;
        }
        return i;
    }
}
