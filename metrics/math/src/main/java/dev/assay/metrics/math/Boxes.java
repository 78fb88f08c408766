package dev.assay.metrics.math;

import dev.assay.api.Numeral;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a text's last box holds, with the boxes that are listed before it.
 *
 * @param answer is empty if the last box is never closed, or if "or" joins it to another
 */
record Boxes(String answer, int end) {
    private static final List<String> COMMANDS = List.of("\\boxed", "\\fbox", "\\framebox");
    private static final int LONGEST_GAP = 80;
    private static final int MOST_LISTED = 100;

    /** What may stand between listed boxes, as {@link Notation} spells it: a noun, a joiner, and the next box's name. */
    private static final Pattern JOINER = Pattern.compile("|(?:[,;]|(?:\"\\p{L}++ ){0,2}(?:\\( ?\"?\\p{L}\\) )?,? ?"
            + "(?:\"and|(\"or)(?: \"(?:maybe|perhaps|possibly))?)) ?(?:[\\p{L}\\d_{}(), ]{1,12}=)?");

    private record Box(int start, int end, String content) {}

    /** Returns null if the text has no box. */
    static @Nullable Boxes in(String text) {
        // A search forwards is many times faster, and most texts have only one box.
        int first = text.indexOf("box");
        Box last = first < 0 ? null : before(text, text.length());
        if (last == null) {
            return null;
        }
        List<String> items = new ArrayList<>(List.of(last.content()));
        Box next = last;
        for (int count = 0; count < MOST_LISTED && !last.content().isEmpty(); count++) {
            Box box = first < next.start() ? before(text, next.start()) : null;
            if (box == null || box.end() > next.start() || next.start() - box.end() > LONGEST_GAP) {
                break;
            }
            String gap = text.substring(box.end(), next.start());
            // Notation drops a last comma, so something must follow the gap.
            String spelled = Notation.of(gap + " #").replace("#", "").strip();
            Matcher joiner = JOINER.matcher(spelled);
            if (!joiner.matches() || (spelled.isEmpty() && gap.indexOf('\n') >= 0)) {
                break;
            }
            if (!items.contains(box.content())) {
                if (joiner.group(1) != null) {
                    return new Boxes("", last.end());
                }
                items.add(0, box.content());
            }
            next = box;
        }
        return new Boxes(String.join(", ", items), last.end());
    }

    /** An empty box, as in "put it in \boxed{}", is passed over. */
    private static @Nullable Box before(String text, int limit) {
        for (int start = text.lastIndexOf('\\', limit - 1); start >= 0; start = text.lastIndexOf('\\', start - 1)) {
            char initial = start + 1 < text.length() ? text.charAt(start + 1) : ' ';
            for (int i = 0; (initial == 'b' || initial == 'f') && i < COMMANDS.size(); i++) {
                Box box = text.startsWith(COMMANDS.get(i), start)
                        ? at(text, start, start + COMMANDS.get(i).length())
                        : null;
                if (box != null) {
                    return box;
                }
            }
        }
        return null;
    }

    private static @Nullable Box at(String text, int start, int afterCommand) {
        int open = text.startsWith(" ", afterCommand) ? afterCommand + 1 : afterCommand;
        if (!text.startsWith("{", open)) {
            // Without braces, it boxes the number that follows.
            int end = open > afterCommand
                    ? Numeral.decimalAt(text, open).map(Numeral::end).orElse(-1)
                    : -1;
            return end < 0 || !text.startsWith("$", end) ? null : new Box(start, end, text.substring(open, end));
        }
        int depth = 0;
        for (int i = open; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == '\\') {
                // LaTeX's \{ and \} are characters, and need not pair up.
                i++;
            } else if (c == '{') {
                depth++;
            } else if (c == '}' && --depth == 0) {
                String content = text.substring(open + 1, i).strip();
                return content.isEmpty() ? null : new Box(start, i + 1, content);
            }
        }
        return new Box(start, text.length(), "");
    }
}
