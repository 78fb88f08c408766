package dev.assay.metrics.math;

import dev.assay.metrics.math.Formulas.Span;
import dev.assay.metrics.math.Node.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds the answer that a text ends by giving: its last box, else what follows its last "answer" or ####, else its last
 * formula or number.
 */
final class FinalAnswer {
    /** How much of the end of a text is searched, if it has no box. */
    static final int SEARCHED = 4000;

    private static final int MOST_STATEMENTS = 4;
    private static final int MOST_WORDS = 3;

    private static final Pattern STATEMENT = Pattern.compile(
            "(?:(?<!to |/)\\banswers?\\b(?:\\*\\*)?(?:[^.?!:\\n$\\\\]{0,60}?\\b(?:is|are|be)\\b| ?[:：=>]|(?=\\s*+[-$\\\\\\d]))"
                    + "|####(?! ?\\**+\\p{L}{2}| ?\\d++\\. \\p{L}|#)|答案[是为]?)"
                    + "(?:[\\s:：*]|\\b(?:approximately|about|exactly|just|simply|therefore|thus|indeed|equal to)\\b){0,40}+",
            Pattern.CASE_INSENSITIVE);

    /** Minerva's prompt has a model close with this sentence, so it outranks a box in the working. */
    private static final Pattern CLOSING_SENTENCE =
            Pattern.compile("final answer is ([^\\n]{1,200}?)\\.? ?I hope it is correct");

    private static final Pattern SENTENCE_END = Pattern.compile("(?<![ap]\\.m|\\.)\\.(?!\\S)|[\\n。]|</|<\\|");
    private static final Pattern NO_ANSWER = Pattern.compile(
            "(?i)(?:I|correct|right|wrong|incorrect|not|as|below|unique|given|an?|the|in|still|now|also)\\b(?!\\W*+\\z)|(?:in)?correct|wrong|below"
                    + "|(?:no (?:idea|clue)|unsure|sorry|do(?:n.t| not) know)\\b");
    private static final Pattern OPTION =
            Pattern.compile("(?:\\([A-E]\\)|[A-E])(?=\\**+(?:: |,? (?:because|since|as|which)\\b))");
    private static final Pattern SIGN_BETWEEN = Pattern.compile(".?[$)] ?[-+*/×] ?[$\\\\].|[-+*/×]\\$ ?\\$.");
    private static final Pattern LINK = Pattern.compile("[,;] ?|,? ?(and|or)(?: maybe| perhaps)? ?");
    private static final Pattern CONDITION =
            Pattern.compile("(?i)\\b(?:when|if|since|for|as|because|at|with|given|step) \\z");
    private static final Pattern DENIAL =
            Pattern.compile("(?i)(?:\\bnot|n't)(?: be)?(?: equal to| (?:think|believe) (?:it|the answer) is)? \\z");

    /** These make a number a piece of the answer, so they are kept with it. */
    private static final Pattern QUALIFIER = Pattern.compile(
            "(?i)\\b(?:(?:greater|less|more|fewer) than|at (?:least|most)|(?:root|multiples?|powers?) of|divided by) \\z");

    private static final List<String> STEPS =
            List.of("\\Rightarrow", "\\implies", "\\Longrightarrow", "\\therefore", "\\\\");

    private final String text;
    private final List<Span> formulas;
    private final AnswerReader reader;

    private FinalAnswer(String text, AnswerReader reader) {
        this.text = text;
        this.formulas = Formulas.in(text);
        this.reader = reader;
    }

    /** Returns null if the text gives no answer. */
    static @Nullable Answer in(String text, AnswerReader reader) {
        Boxes boxes = Boxes.in(text);
        if (boxes != null) {
            String answer = boxes.answer();
            if (text.indexOf("I hope it is correct", boxes.end()) > 0) {
                Matcher closing = CLOSING_SENTENCE
                        .matcher(text)
                        .region(boxes.end(), Math.min(text.length(), boxes.end() + SEARCHED));
                answer = closing.find() ? closing.group(1) : answer;
            }
            return answer.isEmpty() ? null : reader.whole(answer);
        }
        if (text.length() <= Answer.MOST_CHARACTERS && !text.contains("nswer")) {
            Answer whole = reader.whole(text);
            if (isComplete(whole)) {
                return whole;
            }
        }
        String end = lastPart(text);
        if (end.isEmpty()) {
            return text.isEmpty() ? null : reader.whole(text);
        }
        return new FinalAnswer(end, reader).inProse();
    }

    /** It starts at a line, or else after a sentence, so that no formula is cut. It is empty if there is no such place. */
    private static String lastPart(String text) {
        if (text.length() <= SEARCHED) {
            return text;
        }
        String end = text.substring(text.length() - SEARCHED);
        int start = end.indexOf('\n') >= 0 ? end.indexOf('\n') : end.indexOf(". ");
        return start < 0 ? "" : end.substring(start + 1);
    }

    /** A few words are an answer, but a sentence only holds one. */
    private static boolean isComplete(Answer answer) {
        if (!answer.isRead() || answer.key().contains("nswer")) {
            return false;
        }
        Node node = answer.readings().get(0);
        if (node.is(Kind.WORDS) || (node.is(Kind.LIST) && node.first().is(Kind.WORDS))) {
            return answer.found().contains("\\text")
                    || (answer.found().split(" ", -1).length <= (node.is(Kind.LIST) ? 2 * MOST_WORDS : MOST_WORDS)
                            && answer.found().chars().noneMatch(Character::isDigit)
                            && !NO_ANSWER.matcher(answer.found()).lookingAt());
        }
        // "I cannot say" is no variable with a unit.
        return !node.is(Kind.QUANTITY) || !node.first().is(Kind.VARIABLE);
    }

    private @Nullable Answer inProse() {
        List<Integer> starts = new ArrayList<>();
        Matcher statement = STATEMENT.matcher(text).useTransparentBounds(true);
        for (int i = 0; i < text.length(); ) {
            // Trying the pattern at every character took a third of the time.
            char c = text.charAt(i);
            boolean mayStart =
                    c == '#' || c == '答' || ((c == 'a' || c == 'A') && text.regionMatches(true, i, "ans", 0, 3));
            if (mayStart && statement.region(i, text.length()).lookingAt()) {
                i = statement.end();
                starts.add(i);
            } else {
                i++;
            }
        }
        for (int i = starts.size() - 1; i >= Math.max(0, starts.size() - MOST_STATEMENTS); i--) {
            Answer stated = statedAt(starts.get(i));
            if (stated != null) {
                return stated;
            }
        }
        return lastBetween(0, text.length());
    }

    private @Nullable Answer statedAt(int start) {
        int end = sentenceEnd(start);
        if (before(DENIAL, new Span(start, end)) >= 0) {
            return null;
        }
        Answer sentence = reader.whole(text.substring(start, end).strip());
        if (isComplete(sentence)) {
            return sentence;
        }
        Matcher option = OPTION.matcher(text).region(start, end);
        if (option.lookingAt()) {
            return reader.whole(option.group());
        }
        for (int i = 0; i < formulas.size(); i++) {
            Span span = formulas.get(i);
            if (span.end() > start && span.start() <= start + 1 && !isName(span)) {
                int last = i;
                while (last + 1 < formulas.size() && areListed(last, end)) {
                    last++;
                }
                return read(Math.max(start, span.start()), formulas.get(last).end());
            }
        }
        return lastBetween(start, end);
    }

    /** A full stop or a line break inside a formula ends no sentence. */
    private int sentenceEnd(int start) {
        Matcher stop = SENTENCE_END.matcher(text);
        int end = stop.find(start) ? stop.start() : text.length();
        for (Span span : formulas) {
            end = span.start() < end && span.start() >= start ? Math.max(end, span.end()) : end;
        }
        return end;
    }

    private @Nullable Answer lastBetween(int start, int end) {
        Span name = null;
        for (int i = formulas.size() - 1; i >= 0; i--) {
            Span span = formulas.get(i);
            if (span.start() < start || span.start() >= end || before(DENIAL, span) >= 0) {
                continue;
            }
            if (isName(span)) {
                name = name == null ? span : name;
                continue;
            }
            int first = i;
            while (first > 0 && formulas.get(first - 1).start() >= start && areListed(first - 1, end)) {
                first--;
            }
            int qualifier = before(QUALIFIER, formulas.get(first));
            return read(qualifier >= 0 ? qualifier : formulas.get(first).start(), span.end());
        }
        return name == null || start > 0 ? null : read(name.start(), name.end());
    }

    /** A comma alone lists two formulas, but not in "after day 3, 12 apples remain" or "if x = 2, y = 5". */
    private boolean areListed(int index, int end) {
        Span one = formulas.get(index);
        Span next = formulas.get(index + 1);
        Matcher link = LINK.matcher(text).region(Math.min(one.end(), next.start()), next.start());
        // "$3$ + $4$" and "$3 +$ $4$" are each one formula.
        String joint = text.substring(Math.max(one.start(), one.end() - 2), Math.min(next.start() + 2, text.length()));
        if (next.start() < end && SIGN_BETWEEN.matcher(joint).matches()) {
            return true;
        }
        if (next.start() >= end || !link.matches()) {
            return false;
        }
        String after = text.substring(next.end(), Math.min(text.length(), next.end() + 5));
        boolean wordFollows = after.length() > 1 && after.charAt(0) == ' ' && Character.isLetter(after.charAt(1));
        return link.group(1) != null
                || ((!wordFollows || after.startsWith(" and") || after.startsWith(" or "))
                        && before(CONDITION, one) < 0);
    }

    /** In "12 is the value of $x$" the last formula only names what was asked for. */
    private boolean isName(Span span) {
        for (int i = span.start(); i < span.end(); i++) {
            if (!Notation.isLatin(text.charAt(i)) && "$\\() ".indexOf(text.charAt(i)) < 0) {
                return false;
            }
        }
        return !text.substring(span.start(), span.end()).matches(".*\\\\[a-z].*");
    }

    private int before(Pattern words, Span span) {
        Matcher found = words.matcher(text).region(Math.max(0, span.start() - 30), span.start());
        return found.useTransparentBounds(true).find() ? found.start() : -1;
    }

    /** Of a formula with several steps, the last is the answer. */
    private Answer read(int start, int end) {
        String formula = text.substring(start, end);
        Answer whole = reader.whole(formula);
        if (whole.isRead() || formula.contains("matrix}") || formula.contains("{cases}")) {
            return whole;
        }
        int step = 0;
        for (String mark : STEPS) {
            step = formula.contains(mark) ? Math.max(step, formula.lastIndexOf(mark) + mark.length()) : step;
        }
        return step == 0 ? whole : reader.whole(formula.substring(step).replaceFirst("^[\\s&=]+", ""));
    }
}
