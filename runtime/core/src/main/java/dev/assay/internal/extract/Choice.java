package dev.assay.internal.extract;

import static dev.assay.internal.extract.Letters.CLOSING;
import static dev.assay.internal.extract.Letters.OPENING;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The rules {@code choice} and {@code choices}. Each place that names letters is judged by the words around it. */
final class Choice {
    /** The words that are searched, on either side of a letter. */
    private static final int CONTEXT = 120;

    private static final String IS =
            "(?:[:：=>]|[-–—]|\\b(?:is|are|was|(?:would|should|must|will|has to|seems to) be)\\b"
                    + "(?:,? (?:therefore|thus|then|actually|clearly|definitely|indeed|probably|(?:most )?likely),?)?:?)";
    private static final String RIGHT = "(?:correct|right|best|true|final|closest|only|most \\w{1,20})";
    private static final String PICK = "(?:choose|chose|pick|select|go(?:ing)? (?:with|for)|say|opt for|answer)";

    /** Where a letter may start: at a word of one letter, or at a run such as ACD. */
    private static final Pattern PLACE = Pattern.compile(
            "(?<![\\p{Lu}\\p{Ll}\\d\\\\]|\\p{L}['’.])(?:[A-J]{1,10}+|[a-j]|\\A[a-j]++)(?![\\p{Lu}\\p{Ll}\\d])");

    /** What stands between a lead-in and its letter. */
    private static final String GAP =
            OPENING + "(?:(?:both|either|only|options?|choices?|letters?)\\b:?" + OPENING + "){0,2}+\\z";

    private static final Pattern STATES = before("(?:\\banswers?(?:\\(s\\))?" + CLOSING
            + "(?: [^.?!\\n]{0,60}?)?\\h{0,9}+" + IS
            + "|\\b(?:" + RIGHT + "|my) (?:options?|choices?|letters?|ones?|pick|statements?)" + CLOSING + "\\h?" + IS
            + "|\\b(?:I|we)(?:['’](?:d|ll|m)| would| will| must| should| am| therefore){0,2} " + PICK
            + "|\\b(?:so|thus|therefore|hence),? (?:choose|pick|select)"
            + "|(?<=\\\\)(?:boxed|fbox)|####|(?:答案|选项?)(?:是|为|应该是)?[:：]?)" + GAP);

    /** These give the answer only where the letter ends the sentence: "so it is C." but not "so C is slow". */
    private static final Pattern CONCLUDES = before(
            "\\b(?:answers?|(?:it|that)(?:['’]s| is| must be| should be| leaves)" + "|(?:options?|choices?)" + CLOSING
                    + ":|(?:so|thus|therefore|hence|actually|wait|but|think)[,:]?|no,|(?:final|correct):|go with|select|choose|pick)"
                    + GAP);

    private static final Pattern DOUBTS = before("(?:(?:\\b(?:not|never|neither|nor|cannot|than|except|unlike|eliminate"
            + "|eliminating|exclude|(?:rule[sd]?|ruling) out|instead of)|n['’]t)(?: be| choose| pick| select)?" + GAP
            + "|(?:\\b(?:wrong|incorrect|tempting|mistaken|false|distractor)(?: \\w{1,20})? (?:answer|option|choice)"
            + "|(?:\\bnot|n['’]t) (?:think|believe|say|mean|sure|true|agree)|\\b(?:doubt|unlikely|whether|suppose|if the answer)"
            + "|\\b(?:might|may|could|some|many|people|students)(?: \\w{1,20})? (?:think|say|believe|assume|guess|answer|choose|pick)"
            + "|\\b(?:wrong|incorrect|mistake|tempting) to \\w{1,20})"
            + "(?:(?!\\b(?:so|but|therefore|thus)\\b)[^.,;!?\\n]){0,60}+" + GAP + ")");

    /** An answer to some other question counts only if the text gives no other. */
    private static final Pattern SETS_ASIDE = before(
            "\\b(?:(?:if|had|otherwise)\\b[^.\\n]{0,80}\\bwould be|(?:second|next)[- ]best \\w{1,20} (?:is|would be))"
                    + GAP);

    private static final Pattern GIVES_REASON = Pattern.compile(",? (?:because|since|\\()");
    private static final Pattern NAMES =
            before("(?:\\b(?:options?|choices?|answers?)" + OPENING + "|(?<![\\p{Lu}\\p{Ll}\\d])[(（\\[]|\\*\\*)\\z");
    private static final Pattern STARTS_LINE = before("(?:\\A|\\n)[#>-]{0,4}+" + OPENING + "\\z");

    private static final String OPTION_WORDS = "(?:(?<=\\)) [^.,;:()\\n]{1,40}?)?";
    private static final Pattern IS_DENIED = Pattern.compile(
            "\\?|" + OPTION_WORDS
                    + " (?:(?:is|are|was|would be|seems)(?: \\w{1,12}ly| also)? (?:wrong|incorrect|false|not(?! only| wrong)|out|ruled out"
                    + "|eliminated|impossible|a distractor|tempting)|isn['’]t|aren['’]t|can(?:not|['’]t) be|can be (?:ruled out|eliminated))\\b");
    private static final Pattern IS_THE_ANSWER = Pattern.compile(OPTION_WORDS
            + " (?:is|are|must be|would be) (?:the|my) (?:" + RIGHT + " (?:answer|option|choice|one)|answer)");
    private static final Pattern IS_RIGHT =
            Pattern.compile(OPTION_WORDS + " (?:is|are)(?: both)? (?:correct|right|best)\\b");
    private static final Pattern CORRECTS =
            Pattern.compile("(?i)\\b(?:wait|actually|no,|mistake|slip|correction|second thought)");
    private static final Pattern ENDS_SENTENCE = Pattern.compile("\\h{0,9}+(?:[.!。](?!\\w)|$)", Pattern.MULTILINE);
    private static final Pattern ENDS_TEXT = Pattern.compile("[.。]?" + CLOSING + "\\z");
    private static final Pattern ENDS_LABEL =
            Pattern.compile("(?<=[)）\\]])|[.:](?:\\s|$)| [-–—] |\\h{0,9}+$", Pattern.MULTILINE);

    /** What a text does with the letters at one place. */
    private enum Role {
        GIVEN,
        APPROVED,
        MENTIONED,
        DENIED
    }

    private record Place(Letters letters, Role role, int start) {}

    private Choice() {}

    /** Returns the one letter that a text gives. */
    static String one(String text) {
        String letters = all(text);
        return letters.length() == 1 ? letters : "";
    }

    /** Returns the letters that a text gives, as in "B,D". With spaces, a metric could take the A for an article. */
    static String all(String text) {
        int set = given(text.strip());
        StringJoiner letters = new StringJoiner(",");
        for (char letter = 'A'; letter <= 'J'; letter++) {
            if ((set & Letters.bit(letter)) != 0) {
                letters.add(String.valueOf(letter));
            }
        }
        return letters.toString();
    }

    private static int given(String text) {
        Place stated = null;
        int answer = 0;
        int approved = 0;
        int denied = 0;
        List<Integer> mentions = new ArrayList<>();
        Matcher start = PLACE.matcher(text);
        for (int from = 0; start.find(from); ) {
            Place place = place(text, start.start());
            from = place == null ? start.end() : place.letters().end();
            if (place == null) {
                continue;
            }
            int set = place.letters().hedged() ? 0 : place.letters().set();
            if (place.role() == Role.DENIED) {
                denied |= place.letters().set();
                // "The answer is B. Wait, B is wrong" takes it back. "A is false" may be why A is the answer.
                answer = (answer & set) != 0 && corrects(text, place) ? 0 : answer;
            } else if (place.role() == Role.GIVEN || (place.role() == Role.APPROVED && corrects(text, place))) {
                stated = place;
                answer = set;
            } else if (place.role() == Role.APPROVED) {
                approved |= set;
            } else {
                mentions.add(place.letters().hedged() ? -1 : set);
            }
        }
        if (stated != null || approved != 0) {
            return stated != null ? answer : approved;
        }
        return onlyMention(mentions, denied);
    }

    /** A text that goes through several options, and never says which it takes, gives none. */
    private static int onlyMention(List<Integer> mentions, int denied) {
        int only = 0;
        for (int mention : mentions) {
            int set = mention & ~denied;
            if (mention < 0 || (set != 0 && only != 0 && set != only)) {
                return 0;
            }
            only |= set;
        }
        return only;
    }

    private static @Nullable Place place(String text, int start) {
        Letters letters = Letters.at(text, start);
        Role role = letters == null ? null : role(text, start, letters.end());
        if (letters == null || role == null) {
            return null;
        }
        return new Place(letters, precedes(DOUBTS, text, start) ? Role.DENIED : role, start);
    }

    private static @Nullable Role role(String text, int start, int end) {
        if (follows(IS_DENIED, text, end) || text.startsWith("not ", start - "not ".length())) {
            return Role.DENIED;
        }
        boolean capital = Character.isUpperCase(text.charAt(start));
        if (precedes(STATES, text, start)
                || (capital && follows(IS_THE_ANSWER, text, end))
                || (follows(ENDS_SENTENCE, text, end) && precedes(CONCLUDES, text, start))) {
            return precedes(SETS_ASIDE, text, start) ? Role.MENTIONED : Role.GIVEN;
        }
        if (capital && follows(IS_RIGHT, text, end)) {
            return Role.APPROVED;
        }
        if (follows(ENDS_LABEL, text, end) && precedes(STARTS_LINE, text, start)) {
            return follows(ENDS_TEXT, text, end) ? Role.GIVEN : Role.MENTIONED;
        }
        boolean opens = start == 0 && follows(GIVES_REASON, text, end);
        return capital && (opens || precedes(NAMES, text, start)) ? Role.MENTIONED : null;
    }

    private static boolean corrects(String text, Place place) {
        return precedes(CORRECTS, text, place.start());
    }

    private static boolean follows(Pattern pattern, String text, int end) {
        return Letters.startsAt(pattern.matcher(text), end, text);
    }

    private static boolean precedes(Pattern pattern, String text, int start) {
        return pattern.matcher(text).region(Math.max(0, start - CONTEXT), start).find();
    }

    private static Pattern before(String words) {
        return Pattern.compile(words, Pattern.CASE_INSENSITIVE);
    }
}
