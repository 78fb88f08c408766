package dev.assay.metrics.text.internal;

/** Builds a scanner's table of what kind each {@code char} is. */
final class Kinds {
    // The kinds that need no second look. A scanner's own kinds are higher.
    static final byte SPACE = 0;
    static final byte WORD = 1;

    final byte[] byCharacter = new byte[Character.MAX_VALUE + 1];

    Kinds(byte usual) {
        range(0, Character.MAX_VALUE, usual);
    }

    /** Fills by doubling, since a plain loop would still be interpreted when this runs. */
    Kinds range(int first, int last, byte kind) {
        byCharacter[first] = kind;
        for (int done = 1, count = last + 1 - first; done < count; done *= 2) {
            System.arraycopy(byCharacter, first, byCharacter, first + done, Math.min(done, count - done));
        }
        return this;
    }

    Kinds each(String characters, byte kind) {
        for (int i = 0; i < characters.length(); i++) {
            byCharacter[characters.charAt(i)] = kind;
        }
        return this;
    }
}
