package dev.assay.internal.extract;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.assay.api.Cancellation;
import dev.assay.api.UsageException;
import java.util.Objects;

/** A pattern that may come from a request. RE2/J matches in linear time; the limits here bound the cost of each character. */
final class UserPattern {
    private static final int MOST_CHARACTERS = 1000;
    private static final int MOST_INSTRUCTIONS = 2500;

    /** What may be compiled to find its true size. */
    private static final int LARGEST_ESTIMATE = 1_000_000;

    private static final int CHARACTERS_BETWEEN_LOOKS = 1024;
    private static final Pattern COUNT = Pattern.compile("(\\)|\\\\E)?\\{(?:\\d+,)?(\\d+),?\\}");

    private final Pattern pattern;

    UserPattern(String source) {
        if (source.isEmpty()) {
            throw new UsageException("the rule regex: needs a pattern, as in regex:Answer: (.*).");
        }
        if (source.length() > MOST_CHARACTERS || estimatedSize(source) > LARGEST_ESTIMATE) {
            throw tooLarge();
        }
        if (CaseFolding.neverEnds(source)) {
            throw new UsageException(
                    "an extraction pattern that ignores case cannot name U+1C80 to U+1C88, even within a range. Leave out (?i), or name a script, as \\p{Han} does.");
        }
        try {
            pattern = Pattern.compile(source);
        } catch (PatternSyntaxException e) {
            throw new UsageException("the extraction pattern \"" + source + "\" cannot be used: " + e.getDescription()
                    + " in \"" + e.getPattern()
                    + "\". Write it in RE2's syntax, which has no look-around or back-references.");
        }
        if (pattern.programSize() > MOST_INSTRUCTIONS) {
            throw tooLarge();
        }
    }

    String firstMatch(String text) {
        Matcher match = pattern.matcher(text.length() > CHARACTERS_BETWEEN_LOOKS ? new Watched(text) : text);
        return match.find() ? Objects.requireNonNullElse(match.group(Math.min(1, match.groupCount())), "") : "";
    }

    /** RE2/J writes out each count, so nested ones can fill the memory. This errs high: it takes all groups for nested. */
    private static double estimatedSize(String source) {
        double ofGroups = 1;
        double ofOneItem = 1;
        for (Matcher count = COUNT.matcher(source); count.find(); ) {
            double times = Math.max(1, Double.parseDouble(count.group(2)));
            if (count.group(1) == null) {
                ofOneItem = Math.max(ofOneItem, times);
            } else {
                ofGroups *= times;
            }
        }
        return source.length() * ofOneItem * ofGroups;
    }

    private static UsageException tooLarge() {
        return new UsageException(
                "an extraction pattern is past the limit of 1,000 characters, or of 2,500 steps once counts such as {100} are written out. Shorten it, or use * or + for a large count.");
    }

    /** Looks for a cancelled run as the matcher reads. */
    private record Watched(String text) implements CharSequence {
        @Override
        public char charAt(int index) {
            if (index % CHARACTERS_BETWEEN_LOOKS == 0) {
                Cancellation.check();
            }
            return text.charAt(index);
        }

        @Override
        public int length() {
            return text.length();
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            return text.substring(start, end);
        }

        @Override
        public String toString() {
            return text;
        }
    }
}
