package dev.assay.internal.fields;

import java.util.Collection;
import java.util.Locale;

/** Finds the known name that a mistyped one most likely meant. */
public final class Nearest {
    private static final int LONGEST_COMPARED = 64;

    private Nearest() {}

    /** Returns {@code " Did you mean X?"}, or nothing if no known name is close. */
    public static String suggestion(String typed, Collection<String> known) {
        String lower =
                typed.substring(0, Math.min(typed.length(), LONGEST_COMPARED)).toLowerCase(Locale.ROOT);
        String nearest = null;
        // One slip in a short name, and one for every three letters of a long one.
        int least = 1 + Math.max(1, lower.length() / 3);
        for (String name : known) {
            String candidate = name.toLowerCase(Locale.ROOT);
            // A name cut short, as in "smooth" for smooth_method, is nearer than its edit distance says.
            int distance = lower.length() > 2 && candidate.startsWith(lower) ? 1 : distance(lower, candidate);
            if (distance < least) {
                least = distance;
                nearest = name;
            }
        }
        return nearest == null ? "" : " Did you mean " + nearest + "?";
    }

    /** Edit distance, with a swap of neighbours as one edit. */
    private static int distance(String a, String b) {
        int[][] table = new int[a.length() + 1][b.length() + 1];
        for (int i = 0; i <= a.length(); i++) {
            for (int j = 0; j <= b.length(); j++) {
                if (i == 0 || j == 0) {
                    table[i][j] = i + j;
                    continue;
                }
                int replace = table[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                table[i][j] = Math.min(replace, 1 + Math.min(table[i - 1][j], table[i][j - 1]));
                if (i > 1 && j > 1 && a.charAt(i - 1) == b.charAt(j - 2) && a.charAt(i - 2) == b.charAt(j - 1)) {
                    table[i][j] = Math.min(table[i][j], 1 + table[i - 2][j - 2]);
                }
            }
        }
        return table[a.length()][b.length()];
    }
}
