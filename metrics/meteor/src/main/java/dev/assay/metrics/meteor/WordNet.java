package dev.assay.metrics.meteor;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.assay.api.EnvironmentException;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The synonyms of WordNet 3.0. It searches the bytes that {@link WordNetTable} wrote, so loading parses nothing. */
final class WordNet {
    static final String RESOURCE = "wordnet.txt";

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

    /** Returns the words on a key's line. Both bounds of the binary search stay at the start of a line. */
    private List<String> lookUp(String key) {
        String wanted = key + " ";
        int low = 0;
        int high = table.length;
        while (low < high) {
            int start = (low + high) >>> 1;
            while (start > low && table[start - 1] != '\n') {
                start--;
            }
            int order = compare(start, wanted);
            if (order == 0) {
                int first = start + wanted.length();
                return List.of(new String(table, first, lineEnd(first) - first, US_ASCII).split(" ", -1));
            } else if (order < 0) {
                low = lineEnd(start) + 1;
            } else {
                high = start;
            }
        }
        return List.of();
    }

    /** A token holds no whitespace, so the comparison ends at the line's first space at the latest. */
    private int compare(int start, String wanted) {
        for (int i = 0; i < wanted.length(); i++) {
            if (table[start + i] != wanted.charAt(i)) {
                return table[start + i] - wanted.charAt(i);
            }
        }
        return 0;
    }

    private int lineEnd(int from) {
        int end = from;
        while (table[end] != '\n') {
            end++;
        }
        return end;
    }
}
