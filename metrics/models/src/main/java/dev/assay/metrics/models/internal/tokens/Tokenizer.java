package dev.assay.metrics.models.internal.tokens;

import ai.djl.huggingface.tokenizers.jni.TokenizersLibrary;
import dev.assay.metrics.models.internal.runtime.NativeGuard;
import dev.assay.metrics.models.internal.runtime.NativeLibraries;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongFunction;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Hugging Face's tokenizers library, through DJL's JNI binding. DJL's own wrapper is passed by: it calls the EC2
 * metadata address when a tokenizer loads, and cuts texts at 512 tokens.
 */
public final class Tokenizer implements AutoCloseable {
    private static final char REPLACEMENT = '\uFFFD';
    private static final int MAX_BYTES_IN_CHARACTER = 4;

    private final TokenizersLibrary library = TokenizersLibrary.LIB;
    private final NativeGuard guard = new NativeGuard();
    private final TokenizerFiles files;
    private final long handle;

    /** Loads a tokenizer that neither pads nor truncates, as AutoTokenizer gives it or as bert-score does. */
    public Tokenizer(TokenizerFiles files, boolean asBertScore) {
        NativeLibraries.load();
        this.files = files;
        String definition = files.definition(asBertScore);
        try {
            handle = library.createTokenizerFromString(definition);
        } catch (RuntimeException e) {
            throw files.damaged(String.valueOf(e.getMessage()));
        }
        library.disablePadding(handle);
        library.disableTruncation(handle);
    }

    /** Returns a text's token ids, with or without the special tokens that frame a text. */
    public int[] encode(String text, boolean framed) {
        String wellFormed = replaceLoneSurrogates(text);
        return read(
                () -> library.encode(handle, wellFormed, framed), encoding -> narrow(library.getTokenIds(encoding)));
    }

    /** Returns a text, or a pair of texts, in the tokenizer's template. */
    public Encoding frame(String text, @Nullable String second) {
        String first = replaceLoneSurrogates(text);
        return read(
                () -> second == null
                        ? library.encode(handle, first, true)
                        : library.encodeDual(handle, first, replaceLoneSurrogates(second), true),
                encoding -> new Encoding(
                        narrow(library.getTokenIds(encoding)),
                        narrow(library.getTypeIds(encoding)),
                        narrow(library.getSequenceIds(encoding))));
    }

    /** Returns the text that each token adds. A token that holds only the start of a character shows as an ellipsis. */
    public List<String> spell(int[] ids) {
        List<String> spelled = new ArrayList<>();
        // A token is decoded after the one before it, because decoders drop a text's leading space.
        int context = 0;
        int shown = 0;
        for (int end = 1; end <= ids.length; end++) {
            String text = decode(ids, context, end);
            if (text.endsWith(String.valueOf(REPLACEMENT)) && end - shown < MAX_BYTES_IN_CHARACTER) {
                spelled.add("…");
            } else {
                String before = decode(ids, context, shown);
                spelled.add(text.startsWith(before) ? text.substring(before.length()) : decode(ids, shown, end));
                context = shown;
                shown = end;
            }
        }
        return spelled;
    }

    @Override
    public void close() {
        guard.free(() -> library.deleteTokenizer(handle));
    }

    private <T> T read(LongSupplier encode, LongFunction<T> reader) {
        return guard.use(() -> {
            long encoding;
            try {
                encoding = encode.getAsLong();
            } catch (RuntimeException e) {
                throw files.damaged(String.valueOf(e.getMessage()));
            }
            T result = reader.apply(encoding);
            library.deleteEncoding(encoding);
            return result;
        });
    }

    private static int[] narrow(long[] values) {
        return Arrays.stream(values).mapToInt(value -> (int) value).toArray();
    }

    private String decode(int[] ids, int from, int to) {
        long[] range = Arrays.stream(ids, from, to).asLongStream().toArray();
        return range.length == 0 ? "" : guard.use(() -> library.decode(handle, range, false));
    }

    /** One lone surrogate would make the binding garble every emoji in the same text. */
    private static String replaceLoneSurrogates(String text) {
        StringBuilder out = new StringBuilder(text.length());
        text.codePoints()
                .forEach(c -> out.appendCodePoint(Character.getType(c) == Character.SURROGATE ? REPLACEMENT : c));
        return out.toString();
    }
}
