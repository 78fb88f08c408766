package dev.assay.metrics.mecab;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.zip.CRC32;

/** What the search needs of a compiled MeCab dictionary. Each file must pass its checksum before it is read. */
final class Dictionary {
    private static final int CLASS_NAME_BYTES = 32;

    final Lexicon words;

    /** The entries that stand for unknown words, under the name of each class of character. */
    final Lexicon unknown;

    /** By class of character: its entries in {@link #unknown}. */
    final int[] unknownEntries;

    /** The cost of one morpheme after another, at {@code leftId * rightIds + rightId}: see {@link Lexicon}. */
    final short[] connections;

    final int rightIds;

    private final int[] characters = new int[Character.MAX_VALUE + 1];
    private final int[] spacePenalties = new int[256];

    Dictionary(Path folder, Edition edition) throws IOException {
        words = new Lexicon(read(folder, "sys.dic", edition));
        unknown = new Lexicon(read(folder, "unk.dic", edition));

        ByteBuffer matrix = read(folder, "matrix.bin", edition);
        rightIds = matrix.getShort();
        connections = new short[rightIds * matrix.getShort()];
        matrix.asShortBuffer().get(connections);

        ByteBuffer classes = read(folder, "char.bin", edition);
        unknownEntries = new int[classes.getInt()];
        byte[] name = new byte[CLASS_NAME_BYTES];
        for (int i = 0; i < unknownEntries.length; i++) {
            classes.get(name);
            unknownEntries[i] = unknown.find(new String(name, StandardCharsets.US_ASCII).trim());
        }
        // The file has no entry for U+FFFF, so that character belongs to no class.
        classes.asIntBuffer().get(characters, 0, Character.MAX_VALUE);

        for (Map.Entry<Integer, Integer> penalty : edition.spacePenalties().entrySet()) {
            spacePenalties[penalty.getKey()] = penalty.getValue();
        }
    }

    /** Returns what {@link CharacterRules} reads. MeCab takes every character above U+FFFF for U+0000. */
    int rules(int codePoint) {
        return characters[codePoint < characters.length ? codePoint : 0];
    }

    int spacePenalty(int partOfSpeech) {
        return partOfSpeech < spacePenalties.length ? spacePenalties[partOfSpeech] : 0;
    }

    private static ByteBuffer read(Path folder, String name, Edition edition) throws IOException {
        if (!Files.isRegularFile(folder.resolve(name))) {
            throw new IOException(name + " is missing");
        }
        try (FileChannel file = FileChannel.open(folder.resolve(name))) {
            ByteBuffer bytes = file.map(FileChannel.MapMode.READ_ONLY, 0, Math.min(file.size(), Integer.MAX_VALUE))
                    .order(ByteOrder.LITTLE_ENDIAN);
            CRC32 checksum = new CRC32();
            checksum.update(bytes.slice(0, name.endsWith(".dic") ? Lexicon.bytesUsed(bytes) : bytes.limit()));
            if (checksum.getValue()
                    != Objects.requireNonNull(edition.checksums().get(name))) {
                throw new IOException(name + " fails its checksum");
            }
            return bytes;
        }
    }
}
