package dev.assay.metrics.spm;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;

/**
 * What a SentencePiece unigram model holds, for the models jar to hand on to another tokenizer. It is no part of the
 * public API. A file that cannot be used throws {@link IllegalArgumentException}, with the reason.
 */
public final class UnigramFile {
    private static final int UNKNOWN = 2;
    private static final int CONTROL = 3;

    private final List<Piece> pieces;
    private final byte[] characterMap;

    /**
     * One entry of the vocabulary.
     *
     * @param type as numbered in {@code sentencepiece_model.proto}
     */
    public record Piece(String text, float score, long type) {
        /** Returns whether it stands for all that the vocabulary lacks. */
        public boolean isUnknown() {
            return type == UNKNOWN;
        }

        /** Returns whether it is a marker that no text is cut into. */
        public boolean isControl() {
            return type == CONTROL;
        }

        /** Returns whether the model's maker asked for it to stay whole. */
        public boolean isUserDefined() {
            return type == Pieces.USER_DEFINED;
        }
    }

    /** Reads a model that treats spaces in the usual way. */
    public UnigramFile(byte[] bytes) {
        if (!new Model(bytes).isPlainUnigram()) {
            throw new IllegalArgumentException("it is not a unigram model with the usual rules for spaces");
        }
        Message model = new Message(ByteBuffer.wrap(bytes));
        pieces = model.all(Model.PIECES).stream()
                .map(Message::new)
                .map(piece -> new Piece(
                        piece.text(Pieces.TEXT), piece.number(Pieces.SCORE), piece.integer(Pieces.TYPE, Pieces.NORMAL)))
                .toList();
        ByteBuffer map = new Message(model.bytes(Model.NORMALIZER)).bytes(Normalizer.CHARACTER_MAP);
        characterMap = new byte[map.remaining()];
        map.get(characterMap);
    }

    /** Checks a character map before it goes to Hugging Face's tokenizers library, which crashes on a damaged one. */
    public static void checkCharacterMap(byte[] stored) {
        if (!new CharacterMap(ByteBuffer.wrap(stored).order(ByteOrder.LITTLE_ENDIAN)).needsNoBoundsChecks()) {
            throw Message.damaged();
        }
    }

    /** Returns the vocabulary, in the order of its ids. */
    public List<Piece> pieces() {
        return pieces;
    }

    /** Returns the replacements of characters as they are stored, which is empty if there are none. */
    public byte[] characterMap() {
        return characterMap.clone();
    }
}
