package dev.assay.metrics.meteor;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * A step of the build, which cuts WordNet's 36 MB down to the hash table that {@link WordNet} searches. The file starts
 * with the offset of each bucket and of the end. Then come the buckets' lines: a key and its words, with spaces
 * between.
 */
public final class WordNetTable {
    private static final String SOURCE = "/net/sf/extjwnl/data/wordnet/wn30/";
    private static final String PACKAGE = "dev/assay/metrics/meteor/";

    // A line of a data file has the number of its words, in hex, and then each word followed by an id.
    private static final int COUNT_FIELD = 3;

    private final Map<String, Set<String>> table = new HashMap<>();

    private WordNetTable() {}

    /** Writes the table and WordNet's licence into a folder of classes, unless they are newer than this class. */
    public static void main(String[] arguments) throws IOException {
        Path folder = Path.of(arguments[0], PACKAGE);
        Path target = folder.resolve(WordNet.RESOURCE);
        if (Files.exists(target)
                && Files.getLastModifiedTime(target)
                                .compareTo(Files.getLastModifiedTime(folder.resolve("WordNetTable.class")))
                        > 0) {
            return;
        }
        WordNetTable builder = new WordNetTable();
        for (WordClass wordClass : WordClass.values()) {
            builder.addSynonyms(wordClass);
            builder.addIrregularForms(wordClass);
        }
        Files.writeString(Path.of(arguments[0], "META-INF/LICENSE-WordNet.txt"), licence());
        // A build that is cut short must not leave half a table that looks up to date.
        Path partial = Files.write(folder.resolve(WordNet.RESOURCE + ".partial"), builder.bytes());
        Files.move(partial, target, StandardCopyOption.REPLACE_EXISTING);
    }

    private void addSynonyms(WordClass wordClass) throws IOException {
        for (String line : lines("data." + wordClass.file)) {
            if (isLicence(line)) {
                continue;
            }
            List<String> names = names(line);
            // NLTK passes over phrases, and a name with a capital can equal no token, as those are in lower case.
            List<String> synonyms = names.stream()
                    .filter(name -> !name.contains("_") && name.equals(name.toLowerCase(Locale.ROOT)))
                    .toList();
            for (int i = 0; i < names.size() && !synonyms.isEmpty(); i++) {
                table.computeIfAbsent(wordClass.lemmaKey(names.get(i).toLowerCase(Locale.ROOT)), key -> new TreeSet<>())
                        .addAll(synonyms);
            }
        }
    }

    /** Where a form has two lines, NLTK keeps the later one. */
    private void addIrregularForms(WordClass wordClass) throws IOException {
        for (String line : lines(wordClass.file + ".exc")) {
            List<String> words = List.of(line.strip().split(" ", -1));
            table.put(wordClass.irregularKey(words.get(0)), new TreeSet<>(words.subList(1, words.size())));
        }
    }

    private static List<String> names(String line) {
        String[] fields = line.substring(0, line.indexOf('|')).split(" ", -1);
        List<String> names = new ArrayList<>();
        for (int i = 0; i < Integer.parseInt(fields[COUNT_FIELD], 16); i++) {
            String name = fields[COUNT_FIELD + 1 + 2 * i];
            // An adjective may end in a note of where it stands, as "galore(ip)" does.
            names.add(name.endsWith(")") ? name.substring(0, name.lastIndexOf('(')) : name);
        }
        return names;
    }

    private byte[] bytes() {
        Map<Integer, List<String>> keys =
                table.keySet().stream().sorted().collect(Collectors.groupingBy(WordNet::bucketOf));
        ByteBuffer starts = ByteBuffer.allocate((WordNet.BUCKETS + 1) * Integer.BYTES);
        StringBuilder lines = new StringBuilder();
        for (int bucket = 0; bucket <= WordNet.BUCKETS; bucket++) {
            starts.putInt(starts.capacity() + lines.length());
            for (String key : keys.getOrDefault(bucket, List.of())) {
                lines.append(key + " " + String.join(" ", table.getOrDefault(key, Set.of())) + "\n");
            }
        }
        return ByteBuffer.allocate(starts.capacity() + lines.length())
                .put(starts.array())
                .put(lines.toString().getBytes(US_ASCII))
                .array();
    }

    private static String licence() throws IOException {
        return lines("data.adv").stream()
                .filter(WordNetTable::isLicence)
                .map(line -> line.replaceFirst("^ +\\d+ ", "").strip() + "\n")
                .collect(Collectors.joining());
    }

    /** The licence heads each data file, in numbered lines that are indented. */
    private static boolean isLicence(String line) {
        return line.startsWith(" ");
    }

    private static List<String> lines(String file) throws IOException {
        try (InputStream in = Objects.requireNonNull(WordNetTable.class.getResourceAsStream(SOURCE + file), file)) {
            return new String(in.readAllBytes(), US_ASCII).lines().toList();
        }
    }
}
