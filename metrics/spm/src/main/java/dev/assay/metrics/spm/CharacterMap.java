package dev.assay.metrics.spm;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** A model's replacements, usually NFKC: a trie over UTF-8 in the layout of darts-clone, then the new texts. */
final class CharacterMap {
    private static final int NONE = -1;

    private final int[] units;

    /** Each ends with a zero byte. */
    private final byte[] replacements;

    CharacterMap(ByteBuffer stored) {
        int trieBytes = stored.remaining() < Integer.BYTES ? 0 : stored.getInt();
        if (trieBytes < 0 || trieBytes % Integer.BYTES != 0 || trieBytes > stored.remaining()) {
            throw Message.damaged();
        }
        units = new int[trieBytes / Integer.BYTES];
        stored.asIntBuffer().get(units);
        replacements = new byte[stored.remaining() - trieBytes];
        stored.get(stored.position() + trieBytes, replacements);
        if (units.length > 0 && (replacements.length == 0 || replacements[replacements.length - 1] != 0)) {
            throw Message.damaged();
        }
        for (int at = 0; at < units.length; at++) {
            if (endsKey(at) && (children(at) >= units.length || replacementAfter(at) >= replacements.length)) {
                throw Message.damaged();
            }
        }
    }

    /**
     * Returns whether a reader without bounds checks is safe: every look-up stays inside the trie, and every
     * replacement is valid UTF-8.
     */
    boolean needsNoBoundsChecks() {
        for (int at = 0; at < units.length; at++) {
            boolean isNode = at == 0 || units[at] >= 0;
            if ((isNode && (children(at) | 0xFF) >= units.length)
                    || (endsKey(at) && (replacements[replacementAfter(at)] & 0xC0) == 0x80)) {
                return false;
            }
        }
        byte[] wellFormed = new String(replacements, StandardCharsets.UTF_8).getBytes(StandardCharsets.UTF_8);
        return units.length > 0 && Arrays.equals(replacements, wellFormed);
    }

    /** Appends what the longest known text from {@code start} becomes, or else one character, and returns its end. */
    int replace(String text, int start, StringBuilder out) {
        int end = text.offsetByCodePoints(start, 1);
        int found = NONE;
        for (int i = start, at = units.length == 0 ? NONE : 0; i < text.length() && at != NONE; ) {
            int c = text.codePointAt(i);
            i += Character.charCount(c);
            at = next(at, c);
            if (at != NONE && endsKey(at)) {
                found = replacementAfter(at);
                end = i;
            }
        }
        if (found == NONE) {
            out.append(text, start, end);
        } else {
            int length = 0;
            while (replacements[found + length] != 0) {
                length++;
            }
            out.append(new String(replacements, found, length, StandardCharsets.UTF_8));
        }
        return end;
    }

    private int next(int from, int c) {
        if (c < 0x80) {
            return child(from, c);
        }
        int at = from;
        for (byte octet : Character.toString(c).getBytes(StandardCharsets.UTF_8)) {
            at = at == NONE ? NONE : child(at, octet & 0xFF);
        }
        return at;
    }

    private int child(int parent, int octet) {
        int at = children(parent) ^ octet;
        return at < units.length && (units[at] & 0x800000FF) == octet ? at : NONE;
    }

    /** A unit that holds a value has its top bit set, and no flags. */
    private boolean endsKey(int at) {
        return (units[at] & 0x80000100) == 0x100;
    }

    private int replacementAfter(int at) {
        return units[children(at)] & Integer.MAX_VALUE;
    }

    /** Returns the base of a node's children. The child for a byte is at {@code base ^ byte}. */
    private int children(int at) {
        return at ^ ((units[at] >>> 10) << ((units[at] & 0x200) == 0 ? 0 : 8));
    }
}
