package dev.assay.metrics.meteor;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.assay.api.ByteSearch;
import dev.assay.api.EnvironmentException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The synonyms of WordNet 3.0. It searches the bytes that {@link WordNetTable} wrote, so loading parses nothing. */
final class WordNet {
    static final String RESOURCE = "wordnet.bin";

    static final int BUCKETS = 1 << 16;

    private static @Nullable WordNet loaded;

    private final byte[] table;

    private WordNet(byte[] table) {
        this.table = table;
    }

    static synchronized WordNet get() {
        if (loaded == null) {
            try (InputStream in = WordNet.class.getResourceAsStream(RESOURCE)) {
                if (in == null) {
                    throw new IOException(RESOURCE + " is missing");
                }
                loaded = new WordNet(in.readAllBytes());
            } catch (IOException e) {
                throw new EnvironmentException(
                        "WordNet cannot be read from the jar assay-meteor (" + e.getMessage()
                                + "). Build or install Assay again.",
                        e);
            }
        }
        return loaded;
    }

    /** Returns the single words that share a meaning with any lemma of a lower-case form. */
    Set<String> synonyms(String form) {
        Set<String> synonyms = new HashSet<>();
        for (WordClass wordClass : WordClass.values()) {
            synonyms.addAll(lookUp(wordClass.lemmaKey(form)));
            List<String> irregular = lookUp(wordClass.irregularKey(form));
            for (String lemma : irregular.isEmpty() ? wordClass.regularLemmas(form) : irregular) {
                synonyms.addAll(lookUp(wordClass.lemmaKey(lemma)));
            }
        }
        return synonyms;
    }

    static int bucketOf(String key) {
        return Math.floorMod(key.hashCode(), BUCKETS);
    }

    /** Returns the words on a key's line. */
    private List<String> lookUp(String key) {
        int bucket = bucketOf(key);
        for (int start = startOf(bucket), end = startOf(bucket + 1); start < end; start = lineEnd(start) + 1) {
            if (hasKey(start, key)) {
                int first = start + key.length() + 1;
                return List.of(new String(table, first, lineEnd(first) - first, US_ASCII).split(" ", -1));
            }
        }
        return List.of();
    }

    private int startOf(int bucket) {
        return ByteBuffer.wrap(table).getInt(bucket * Integer.BYTES);
    }

    /** A token holds no whitespace, so the comparison ends at the line's first space at the latest. */
    private boolean hasKey(int start, String key) {
        for (int i = 0; i < key.length(); i++) {
            if (table[start + i] != key.charAt(i)) {
                return false;
            }
        }
        return table[start + key.length()] == ' ';
    }

    private int lineEnd(int from) {
        return ByteSearch.find('\n', table, from, table.length);
    }
}
