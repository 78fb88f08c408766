package dev.assay.metrics.spm;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/** A SentencePiece model, which gives the pieces that the library's {@code EncodeAsPieces} does. */
final class Model {
    // Fields of ModelProto and of its TrainerSpec, in sentencepiece_model.proto.
    static final int PIECES = 1;
    private static final int TRAINER = 2;
    static final int NORMALIZER = 3;
    private static final int MODEL_TYPE = 3;
    private static final int SPACE_AS_SUFFIX = 24;
    private static final int BYTE_FALLBACK = 35;

    private static final int UNIGRAM = 1;
    private static final int BPE = 2;

    final Pieces pieces;
    private final Normalizer normalizer;
    private final boolean merges;
    private final boolean byteFallback;

    /** Throws {@link IllegalArgumentException}, with the reason, if the model cannot be used. */
    Model(byte[] bytes) {
        Message model = new Message(ByteBuffer.wrap(bytes));
        // These two fields come last, so a file that was cut short lacks them.
        if (model.all(TRAINER).isEmpty() || model.all(NORMALIZER).isEmpty()) {
            throw Message.damaged();
        }
        Message trainer = new Message(model.bytes(TRAINER));
        long type = trainer.integer(MODEL_TYPE, UNIGRAM);
        if (type != UNIGRAM && type != BPE) {
            throw new IllegalArgumentException("it is a word or character model");
        }
        merges = type == BPE;
        byteFallback = trainer.flag(BYTE_FALLBACK, false);
        pieces = new Pieces(model.all(PIECES));
        if (merges && pieces.hasUnused()) {
            throw new IllegalArgumentException("it is a BPE model whose vocabulary was restricted");
        }
        normalizer = new Normalizer(new Message(model.bytes(NORMALIZER)), trainer.flag(SPACE_AS_SUFFIX, false), pieces);
    }

    boolean isPlainUnigram() {
        return !merges && !pieces.hasUnused() && normalizer.treatsSpacesAsUsual();
    }

    List<String> pieces(String original) {
        String text = normalizer.normalize(original);
        int[] ends = merges ? new Merges(pieces, text).ends() : Unigram.ends(pieces, text);
        List<String> found = new ArrayList<>();
        for (int start = 0, end; start < text.length(); start = end) {
            end = ends[start];
            boolean known = pieces.find(text, start, end) != Pieces.NONE;
            // Unknown characters in a row make one piece.
            while (!known && end < text.length() && pieces.find(text, end, ends[end]) == Pieces.NONE) {
                end = ends[end];
            }
            String piece = text.substring(start, end);
            if (known || !byteFallback) {
                found.add(piece);
            } else {
                for (byte octet : piece.getBytes(StandardCharsets.UTF_8)) {
                    found.add("<0x" + HexFormat.of().withUpperCase().toHexDigits(octet) + ">");
                }
            }
        }
        return found;
    }
}
