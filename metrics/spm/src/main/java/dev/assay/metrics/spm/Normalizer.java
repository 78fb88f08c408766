package dev.assay.metrics.spm;

/** What a model does to text before it cuts it: replaces characters, evens out spaces, and makes them visible. */
final class Normalizer {
    // Fields of NormalizerSpec.
    static final int CHARACTER_MAP = 2;
    private static final int ADD_SPACE = 3;
    private static final int DROP_EXTRA_SPACES = 4;
    private static final int SHOW_SPACES = 5;

    private final CharacterMap map;
    private final Pieces pieces;
    private final boolean addsSpace;
    private final boolean addsSpaceLast;
    private final boolean dropsExtraSpaces;
    private final char space;

    Normalizer(Message spec, boolean spaceAsSuffix, Pieces pieces) {
        this.map = new CharacterMap(spec.bytes(CHARACTER_MAP));
        this.pieces = pieces;
        this.addsSpace = spec.flag(ADD_SPACE, true);
        this.addsSpaceLast = spaceAsSuffix;
        this.dropsExtraSpaces = spec.flag(DROP_EXTRA_SPACES, true);
        this.space = spec.flag(SHOW_SPACES, true) ? '\u2581' : ' ';
    }

    boolean treatsSpacesAsUsual() {
        return addsSpace && !addsSpaceLast && dropsExtraSpaces && space != ' ';
    }

    String normalize(String text) {
        StringBuilder normal = new StringBuilder(text.length() + 1);
        if (addsSpace && !addsSpaceLast) {
            normal.append(space);
        }
        StringBuilder part = new StringBuilder();
        boolean blank = true;
        boolean skipsSpaces = dropsExtraSpaces;
        for (int i = 0; i < text.length(); ) {
            i = readPart(text, i, part);
            blank &= dropsExtraSpaces && part.length() == 1 && part.charAt(0) == ' ';
            int first = 0;
            while (skipsSpaces && first < part.length() && part.charAt(first) == ' ') {
                first++;
            }
            for (int j = first; j < part.length(); j++) {
                normal.append(part.charAt(j) == ' ' ? space : part.charAt(j));
                skipsSpaces = dropsExtraSpaces && part.charAt(j) == ' ';
            }
        }
        while (dropsExtraSpaces && !normal.isEmpty() && normal.charAt(normal.length() - 1) == space) {
            normal.setLength(normal.length() - 1);
        }
        if (addsSpace && addsSpaceLast) {
            normal.append(space);
        }
        return blank ? "" : normal.toString();
    }

    /** Sets {@code part} to what the next few characters become, and returns where they end. */
    private int readPart(String text, int start, StringBuilder part) {
        part.setLength(0);
        int end = pieces.userDefinedEnd(text, start);
        if (end == start) {
            return map.replace(text, start, part);
        }
        part.append(text, start, end);
        return end;
    }
}
