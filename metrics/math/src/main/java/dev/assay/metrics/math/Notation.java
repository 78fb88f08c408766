package dev.assay.metrics.math;

import java.text.Normalizer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Gives LaTeX, plain and Unicode notation one spelling. A symbol becomes one character, a function gets a backslash, a
 * word gets a mark, and markup that only changes the look is dropped. No two spaces are left in a row.
 */
final class Notation {
    static final char WORD = '"';
    static final char SET_OPEN = '⦃';
    static final char SET_CLOSE = '⦄';
    static final char MATRIX_OPEN = '⟦';
    static final char MATRIX_CLOSE = '⟧';
    static final char ROW = '⏎';

    /** Each spelling, and then the commands that have it. */
    private static final Map<String, String> COMMANDS = table("* times cdot ast, / div, ± pm, ∓ mp, ≤ le leq leqslant,"
            + " ≥ ge geq geqslant, < lt, > gt, ≠ ne neq, ≈ approx, ∈ in, ∪ cup, ∩ cap, ∖ setminus backslash, ∞ infty, √ sqrt,"
            + " ° circ degree, | vert lvert rvert mid, ⌊ lfloor, ⌋ rfloor, ⌈ lceil, ⌉ rceil, ( langle lparen, ) rangle rparen,"
            + " [ lbrack, ] rbrack, ⦃ lbrace, ⦄ rbrace, ⦃⦄ emptyset varnothing, : colon, … ldots dots cdots, € euro, £ pounds,"
            + " \\frac dfrac tfrac cfrac, \\binom dbinom tbinom, \"or lor vee, \"and land wedge, π pi, α alpha, β beta,"
            + " γ gamma, δ delta, ε epsilon varepsilon, ζ zeta, η eta, θ theta vartheta, κ kappa, λ lambda, μ mu, ν nu, ξ xi,"
            + " ρ rho, σ sigma, τ tau, φ phi varphi, χ chi, ψ psi, ω omega, Γ Gamma, Δ Delta, Θ Theta, Λ Lambda, Φ Phi,"
            + " Ω Omega, l ell, ħ hbar, ' prime");

    /** The same for names that plain text writes with no backslash. */
    private static final Map<String, String> PLAIN = table("√ sqrt, ∛ cbrt, π pi, ∞ infinity infty inf oo, θ theta,"
            + " α alpha, β beta, \\arcsin asin, \\arccos acos, \\arctan atan, \\choose choose, ^2 squared, ^3 cubed,"
            + " - negative minus, + plus");

    private static final Map<String, String> CHARACTERS = table("- − – —, * × · ⋅ ∗, / ÷ ⁄ ∕, ≤ ⩽ ≦, ≥ ⩾ ≧, ( ⟨, ) ⟩,"
            + " ° º ∘, ' ′ ’, ⦃⦄ ∅, \\angle ∠, φ ϕ, \"or 或, \"and 和");

    private static final Set<String> TEXTS =
            Words.setOf("text textbf textit textrm textnormal textsf texttt mbox mathrm operatorname");
    private static final Set<String> STYLES =
            Words.setOf("boxed fbox framebox mathbf mathit mathsf boldsymbol bm underline");
    private static final Set<String> SIZES =
            Words.setOf("left right big Big bigg Bigg bigl bigr Bigl Bigr biggl biggr displaystyle textstyle rm bf");
    private static final Set<String> NOT_FUNCTIONS =
            Words.setOf("cost pie pin pit pig logs tank sing sink sine sect secs mins mine mind");
    private static final String[] PREFIXES = {"sqrt", "sin", "cos", "tan", "log", "ln", "pi"};
    private static final List<String> DEGREES = List.of("\\circ", "{\\circ}", "{\\circ }", "°", "{°}");
    private static final List<String> ORDINALS =
            List.of("{th}", "{\\text{th}}", "\\text{th}", "{\\text{st}}", "{\\text{nd}}", "{\\text{rd}}");
    private static final String SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺ⁿ";
    private static final String SUBSCRIPTS = "₀₁₂₃₄₅₆₇₈₉";

    private static final Pattern NEEDLESS_BRACES = Pattern.compile("(?<=[a-z^_])\\{(\\w)\\}(?![\\w{.])");

    private enum Brace {
        GROUP,
        STYLE,
        TEXT
    }

    private final String text;
    private final StringBuilder out = new StringBuilder();
    private final Deque<Brace> braces = new ArrayDeque<>();
    private int texts;
    private int matrices;
    private boolean inSystem;
    private int at;

    private Notation(String text) {
        this.text = text;
    }

    static String of(String answer) {
        // Text that was escaped twice has \\frac. In a matrix, two backslashes rightly end a row.
        boolean doubled = answer.contains("\\\\") && (answer.contains("\\\\begin") || !answer.contains("\\begin"));
        return new Notation(doubled ? answer.replace("\\\\", "\\") : answer).spell();
    }

    /** Returns what two spelled answers share if they are the same text. */
    static String key(String spelled) {
        StringBuilder key = new StringBuilder();
        for (int i = 0; i < spelled.length(); i++) {
            char c = spelled.charAt(i);
            boolean betweenDigits = i > 0
                    && i + 1 < spelled.length()
                    && Cursor.isDigit(spelled.charAt(i - 1))
                    && Cursor.isDigit(spelled.charAt(i + 1));
            if (c != WORD && (c != ' ' || betweenDigits)) {
                key.append(c);
            }
        }
        String text = key.indexOf("{") < 0
                ? key.toString()
                : NEEDLESS_BRACES.matcher(key).replaceAll("$1");
        return Words.areAll(spelled) ? text.toLowerCase(Locale.ROOT) : text;
    }

    /** Returns spelled text as a person would read it. */
    static String shown(String spelled) {
        return spelled.replace(String.valueOf(WORD), "");
    }

    /** Returns whether bare letters are a function or a symbol, as "sqrt" and "sinx" are. */
    static boolean isMaths(String letters) {
        return PLAIN.containsKey(letters) || Functions.isKnown(letters) || prefix(letters) != null;
    }

    private String spell() {
        while (at < text.length()) {
            char c = text.charAt(at++);
            if (c == '\\') {
                backslash();
            } else if (isLatin(c)) {
                at--;
                letters(run());
            } else {
                character(c);
            }
        }
        int end = out.length();
        while (end > 0 && " .,;。".indexOf(out.charAt(end - 1)) >= 0 && !(end > 1 && out.charAt(end - 2) == '.')) {
            end--;
        }
        return out.substring(0, end);
    }

    private void character(char c) {
        switch (c) {
            case '{' -> {
                braces.push(Brace.GROUP);
                out.append(c);
            }
            case '}' -> closeBrace();
            case '$', '`', '"', '“', '”', '~' -> space();
            case '&' -> emit(matrices > 0 ? "&" : " ");
            case '，', '、' -> emit(", ");
            case '<', '>' -> emit(take("=") ? (c == '<' ? "≤" : "≥") : String.valueOf(c));
            case '!' -> emit(last() == ' ' && take("=") ? "≠" : "!");
            case '+' -> emit(take("/-") ? "±" : "+");
            case '*' -> emit(!take("*") ? "*" : endsOperand() && startsOperand() ? "^" : " ");
            case '^' -> emit(takeAny(DEGREES) ? "°" : takeAny(ORDINALS) ? "" : take("{\\prime}") ? "'" : "^");
            // The negative space makes it a comma between thousands, even inside brackets.
            case ',' -> emit(Cursor.isDigit(last()) && (take("\\! ") || take("\\!")) ? "{,}" : ",");
            default -> other(c);
        }
    }

    private void other(char c) {
        if (Character.isWhitespace(c) || Character.isSpaceChar(c) || Character.getType(c) == Character.FORMAT) {
            space();
        } else if (c >= '！' && c <= '～') {
            character(plain(String.valueOf(c)).charAt(0));
        } else if (c < 0x80) {
            out.append(c == Cursor.END ? '?' : c);
        } else if (SUPERSCRIPTS.indexOf(c) >= 0 || SUBSCRIPTS.indexOf(c) >= 0) {
            String kind = SUPERSCRIPTS.indexOf(c) >= 0 ? SUPERSCRIPTS : SUBSCRIPTS;
            int start = at - 1;
            while (kind.indexOf(peek()) >= 0) {
                at++;
            }
            emit((kind.equals(SUPERSCRIPTS) ? "^{" : "_{")
                    + plain(text.substring(start, at)).replace('−', '-') + "}");
        } else if ((c >= '¼' && c <= '¾') || (c >= '⅐' && c <= '⅞')) {
            emit("\\frac{" + plain(String.valueOf(c)).replace("⁄", "}{") + "}");
        } else if (Character.isLetter(c)
                && (c < 'Α' || c > 'ϕ')
                && c != 'ℝ'
                && !CHARACTERS.containsKey(String.valueOf(c))) {
            // Letters of other scripts are words, never variables.
            int start = at - 1;
            while (Character.isLetter(peek()) && !CHARACTERS.containsKey(String.valueOf(peek()))) {
                at++;
            }
            word(text.substring(start, at));
        } else {
            emitName(CHARACTERS.getOrDefault(String.valueOf(c), String.valueOf(c)));
        }
    }

    private void backslash() {
        if (!isLatin(peek())) {
            char c = peek();
            at++;
            switch (c) {
                case '{' -> out.append(SET_OPEN);
                case '}' -> out.append(SET_CLOSE);
                case '$', '%', '|' -> out.append(c);
                case '\\' -> emit(matrices > 0 ? String.valueOf(ROW) : inSystem ? ", " : " ");
                case '!' -> {}
                case ',', ';', ':', ' ', '\n', '(', ')', '[', ']', '"', Cursor.END -> space();
                default -> out.append('\\').append(c);
            }
            return;
        }
        String name = run();
        if (name.startsWith("quad") || name.startsWith("qquad")) {
            at -= name.length() - (name.indexOf('d') + 1);
            space();
        } else if (TEXTS.contains(name) || STYLES.contains(name)) {
            if (take("{") || take(" {")) {
                braces.push(TEXTS.contains(name) ? Brace.TEXT : Brace.STYLE);
                texts += TEXTS.contains(name) ? 1 : 0;
            }
        } else if (SIZES.contains(name)) {
            take(".");
        } else if (name.equals("begin") || name.equals("end")) {
            environment(name.equals("begin"));
        } else if (name.equals("mathbb") && (take("{R}") || take(" R"))) {
            out.append('ℝ');
        } else {
            emitName(COMMANDS.getOrDefault(name, "\\" + name));
        }
    }

    private void environment(boolean begins) {
        String name = argument();
        if (List.of("pmatrix", "bmatrix", "Bmatrix", "matrix", "smallmatrix", "array")
                .contains(name)) {
            if (begins && name.equals("array")) {
                argument();
            }
            matrices += begins ? 1 : -1;
            out.append(begins ? MATRIX_OPEN : MATRIX_CLOSE);
        } else if (name.equals("cases") && !text.contains("&")) {
            // With no conditions, it is a list of equations.
            inSystem = begins;
        } else if (!name.startsWith("align") && !name.startsWith("equation")) {
            emit((begins ? "\\begin{" : "\\end{") + name.replace(" ", "") + "}");
        }
    }

    private String argument() {
        int close = peek() == '{' ? text.indexOf('}', at) : -1;
        String argument = close < 0 ? "" : text.substring(at + 1, close);
        at = Math.max(at, close + 1);
        return argument;
    }

    private void letters(String letters) {
        String prefix = texts > 0 ? null : prefix(letters);
        boolean called = peek() == '(' || peek() == '_' || peek() == '^';
        if ((letters.equals("a") || letters.equals("p")) && (take(".m.") || take(".m"))) {
            word(letters + "m");
        } else if (PLAIN.containsKey(letters.toLowerCase(Locale.ROOT))
                && (letters.length() > 2 || PLAIN.containsKey(letters))) {
            emitName(PLAIN.getOrDefault(letters.toLowerCase(Locale.ROOT), ""));
        } else if (Functions.isKnown(letters) && (called || !(Units.isKnown(letters) || letters.equals("floor")))) {
            // log2(8) has a base.
            emitName("\\" + letters
                    + (letters.equals("log") && (text.startsWith("2(", at) || text.startsWith("10(", at)) ? "_" : ""));
        } else if (prefix != null) {
            at -= letters.length() - prefix.length();
            emitName(PLAIN.getOrDefault(prefix, "\\" + prefix));
        } else if (isBetween(letters, "x", "0123456789", "0123456789")
                || isBetween(letters, "times", "0123456789)", "0123456789(")) {
            out.append('*');
        } else if (isBetween(letters, "U", ")]", "([") || (last() == ' ' && isBetween(letters, "u", ")]", "(["))) {
            out.append('∪');
        } else if (texts > 0 || (Words.isWord(letters, peek()) && !isShortInGroup(letters))) {
            word(letters);
        } else {
            out.append(letters);
        }
    }

    /** In e^{it} the letters are variables. */
    private boolean isShortInGroup(String letters) {
        return letters.length() <= 3 && braces.peek() == Brace.GROUP && last() != ' ' && !Units.isKnown(letters);
    }

    private boolean isBetween(String letters, String wanted, String before, String after) {
        if (!letters.equals(wanted)) {
            return false;
        }
        boolean spaced = last() == ' ';
        int index = out.length() - (spaced ? 2 : 1);
        return index >= 0
                && before.indexOf(out.charAt(index)) >= 0
                && spaced == (peek() == ' ')
                && after.indexOf(charAt(spaced ? at + 1 : at)) >= 0;
    }

    private static @Nullable String prefix(String letters) {
        for (String prefix : PREFIXES) {
            if (letters.length() == prefix.length() + 1
                    && letters.startsWith(prefix)
                    && !NOT_FUNCTIONS.contains(letters)
                    && !Functions.isKnown(letters)) {
                return prefix;
            }
        }
        return null;
    }

    private void closeBrace() {
        Brace brace = braces.isEmpty() ? Brace.GROUP : braces.pop();
        texts -= brace == Brace.TEXT ? 1 : 0;
        if (brace == Brace.GROUP) {
            out.append('}');
        } else if (Character.isLetterOrDigit(peek()) || peek() == '\\') {
            space();
        }
    }

    private void word(String letters) {
        space();
        out.append(WORD).append(letters);
    }

    /** A name must not run into the letters after it. */
    private void emitName(String spelling) {
        if (spelling.charAt(0) == WORD) {
            space();
        }
        out.append(spelling);
        if (spelling.length() > 1 && isLatin(last()) && peek() != '{') {
            out.append(' ');
        }
    }

    private void emit(String spelling) {
        if (spelling.equals(" ")) {
            space();
        } else {
            out.append(spelling);
        }
    }

    private void space() {
        if (out.length() > 0 && last() != ' ') {
            out.append(' ');
        }
    }

    private boolean endsOperand() {
        char c = last() == ' ' && peek() == ' ' && out.length() > 1 ? out.charAt(out.length() - 2) : last();
        return Character.isLetterOrDigit(c) || c == ')';
    }

    private boolean startsOperand() {
        char c = peek() == ' ' && last() == ' ' ? charAt(at + 1) : peek();
        return Character.isLetterOrDigit(c) || c == '(' || c == '-';
    }

    private String run() {
        int start = at;
        while (isLatin(peek())) {
            at++;
        }
        return text.substring(start, at);
    }

    private boolean take(String wanted) {
        boolean found = text.startsWith(wanted, at);
        at += found ? wanted.length() : 0;
        return found;
    }

    private boolean takeAny(List<String> choices) {
        for (String choice : choices) {
            if (take(choice)) {
                return true;
            }
        }
        return false;
    }

    private char peek() {
        return charAt(at);
    }

    private char charAt(int index) {
        return index < text.length() ? text.charAt(index) : Cursor.END;
    }

    private char last() {
        return out.length() == 0 ? Cursor.END : out.charAt(out.length() - 1);
    }

    static boolean isLatin(char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
    }

    private static String plain(String typeset) {
        return Normalizer.normalize(typeset, Normalizer.Form.NFKD);
    }

    private static Map<String, String> table(String entries) {
        Map<String, String> table = new HashMap<>();
        for (String entry : entries.split(", ", -1)) {
            String[] names = entry.split(" ", -1);
            for (int i = 1; i < names.length; i++) {
                table.put(names[i], names[0]);
            }
        }
        return table;
    }
}
