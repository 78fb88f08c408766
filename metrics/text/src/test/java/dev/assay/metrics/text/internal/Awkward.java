package dev.assay.metrics.text.internal;

import java.util.Random;

/** Seeded text that is dense in what tokenisers get wrong. */
final class Awkward {
    private static final String[] PIECES = {
        "a",
        "b",
        "The",
        "cat",
        "cats",
        "running",
        "run",
        "0",
        "5",
        "12",
        ".",
        ".",
        ",",
        "-",
        "'",
        " ",
        " ",
        " ",
        " ",
        "\n",
        "\t",
        "\r",
        "\u00A0",
        "\u2028",
        "\u0085",
        "\u200B",
        "&amp;",
        "&lt;",
        "&quot;",
        "&",
        "<skipped>",
        "(",
        "%",
        "€",
        "“",
        "é",
        "ÿ",
        "Ā",
        "ā",
        "Σ",
        "İ",
        "中",
        "文",
        "。",
        "한",
        "😀",
        "𠀀",
        "\uD800",
        "É",
        "٣",
        "\0",
        "internationalisation",
        "abcdefgh",
        "abcdefg"
    };

    private Awkward() {}

    static String text(Random random, int mostPieces) {
        StringBuilder text = new StringBuilder();
        for (int i = random.nextInt(mostPieces + 1); i > 0; i--) {
            text.append(PIECES[random.nextInt(PIECES.length)]);
        }
        return text.toString();
    }
}
