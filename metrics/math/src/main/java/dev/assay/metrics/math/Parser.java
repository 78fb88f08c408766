package dev.assay.metrics.math;

import static dev.assay.metrics.math.Notation.SET_CLOSE;
import static dev.assay.metrics.math.Notation.SET_OPEN;
import static dev.assay.metrics.math.Notation.WORD;

import dev.assay.metrics.math.Node.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads the outer shape of an answer: lists, relations, sets, brackets and matrices. {@link Expressions} reads what is
 * inside. It reads all of the text or throws {@link Unreadable}.
 */
final class Parser {
    private static final int MOST_PLUS_MINUS = 4;
    private static final Pattern OPTION_LABEL =
            Pattern.compile("\\( ?\"?([A-E]) ?\\) (?=[^-+*/,=\"]|-\\S|\"(?!and|or))");
    private static final Pattern LEAD_IN = Pattern.compile("(?i)(?:\"the )?(?:\"final )?\"answer(?: \"is\\b:?| ?:)");
    private static final Pattern SET_BUILDER = Pattern.compile(" ?\\p{L} ?(?:∈ ?ℝ ?)?[|:]");

    private final Cursor in;
    private final Expressions expressions;

    /** Which sign each ± of the current item takes, one bit each. */
    private int signs;

    private int signsRead;
    private boolean signsAreLinked;
    private boolean commasSeparate;

    Parser(Cursor in) {
        this.in = in;
        this.expressions = new Expressions(in, this);
    }

    Node answer() {
        if (!in.take('=') && !in.take('≈') && in.peek() == WORD) {
            Matcher leadIn = LEAD_IN.matcher(in.text);
            in.at = leadIn.lookingAt() ? leadIn.end() : 0;
        }
        Matcher label = in.peek() == '(' ? OPTION_LABEL.matcher(in.text) : null;
        if (label != null && label.lookingAt()) {
            in.at = label.end();
            return Node.of(Kind.TWO_WAYS, Node.leaf(Kind.VARIABLE, label.group(1)), groups());
        }
        return groups();
    }

    /** Returns whether a ± or ∓ that was just taken stands for minus, this time round. */
    boolean isMinus(char sign) {
        signsAreLinked |= sign == '∓';
        return ((signs >> Math.min(signsRead++, MOST_PLUS_MINUS) & 1) == 1) == (sign == '±');
    }

    boolean commasSeparate() {
        return commasSeparate;
    }

    /** Reads what follows an opening brace, which only groups. */
    Node braces() {
        List<Node> items = items(false);
        in.expect('}');
        return oneOrList(items, ",");
    }

    /** Reads what follows an opening bracket: a group, a tuple or an interval. */
    Node brackets(char open) {
        List<Node> items = items(true);
        if (in.peek() != ')' && in.peek() != ']') {
            throw in.unexpected();
        }
        String pair = "" + open + in.take();
        if (items.size() != 2 && !pair.equals("()") && !pair.equals("[]")) {
            throw new Unreadable("its brackets do not match");
        }
        if (items.size() == 1) {
            return items.get(0);
        }
        // Infinity is never a member, whichever bracket stands beside it.
        return Node.of(
                Kind.BRACKETS,
                (items.get(0).is(Kind.INFINITY) ? "(" : pair.substring(0, 1))
                        + (items.get(1).is(Kind.INFINITY) ? ")" : pair.substring(1)),
                items);
    }

    /** Reads what follows a set's opening brace. */
    Node set() {
        if (in.take(SET_CLOSE)) {
            return Node.of(Kind.SET);
        }
        Matcher builder = SET_BUILDER.matcher(in.text).region(in.at, in.text.length());
        boolean built = builder.lookingAt();
        in.at = built ? builder.end() : in.at;
        boolean outer = commasSeparate;
        commasSeparate = true;
        Node members = list(true);
        commasSeparate = outer;
        in.expect(SET_CLOSE);
        return built ? members : Node.of(Kind.SET, "", members.is(Kind.LIST) ? members.parts() : List.of(members));
    }

    /** Reads what follows the start of a matrix. */
    Node matrix() {
        List<Node> rows = new ArrayList<>();
        do {
            List<Node> row = new ArrayList<>();
            do {
                row.add(Arithmetic.scalar(expressions.sum()));
            } while (in.take('&'));
            if (!rows.isEmpty() && row.size() != rows.get(0).parts().size()) {
                throw new Unreadable("a matrix's rows differ in length");
            }
            rows.add(Node.of(Kind.BRACKETS, "[]", row));
        } while (in.take(Notation.ROW) && in.peek() != Notation.MATRIX_CLOSE);
        in.expect(Notation.MATRIX_CLOSE);
        return Node.of(Kind.MATRIX, "", rows);
    }

    private List<Node> items(boolean inBrackets) {
        boolean outer = commasSeparate;
        commasSeparate = inBrackets;
        List<Node> items = new ArrayList<>();
        do {
            items.add(relation());
        } while (in.take(',') || (inBrackets && in.take(';')));
        commasSeparate = outer;
        return items;
    }

    /** In "p=5, q=2; p=7, q=2" each group is one solution. */
    private Node groups() {
        List<Node> groups = new ArrayList<>();
        do {
            Node group = list(false);
            if (group.is(Kind.LIST) && !group.first().isEquation() && (!groups.isEmpty() || in.peek() == ';')) {
                groups.addAll(group.parts());
            } else {
                groups.add(group);
            }
        } while (in.take(';'));
        if (in.next() < in.text.length()) {
            throw in.unexpected();
        }
        return oneOrList(groups, ",");
    }

    private Node list(boolean inSet) {
        List<Node> items = new ArrayList<>();
        String joiner = ",";
        for (boolean more = true; more; ) {
            int before = items.size();
            addItem(items);
            joiner = items.size() > before + 1 ? "or" : joiner;
            more = in.take(',') || (inSet && in.take(';'));
            for (String word : List.of("and", "or")) {
                if (in.takeName(WORD, word)) {
                    joiner = word;
                    more = true;
                }
            }
        }
        return oneOrList(items, joiner);
    }

    /** An item with ± is read once for each choice of signs. With ∓ in it, they all change together. */
    private void addItem(List<Node> items) {
        int outerSigns = signs;
        int outerRead = signsRead;
        int start = in.at;
        signs = 0;
        signsRead = 0;
        signsAreLinked = false;
        items.add(relation());
        int count = signsRead;
        if (count > MOST_PLUS_MINUS) {
            throw new Unreadable("an item has more than " + MOST_PLUS_MINUS + " signs ±");
        }
        for (signs = signsAreLinked ? Math.max(1, (1 << count) - 1) : 1; signs < 1 << count; signs++) {
            in.at = start;
            signsRead = 0;
            items.add(relation());
        }
        signs = outerSigns;
        signsRead = outerRead;
    }

    private Node relation() {
        List<Node> sides = new ArrayList<>(List.of(setOperation()));
        StringBuilder relations = new StringBuilder();
        while ("=≈<>≤≥≠∈".indexOf(in.peek()) >= 0) {
            char relation = in.take();
            Node side = setOperation();
            Node before = sides.get(sides.size() - 1);
            if (relation == '≈' && before.isConstant(in.budget) && !before.is(Kind.WORDS)) {
                sides.set(
                        sides.size() - 1,
                        Node.of(Kind.TWO_WAYS, before.is(Kind.TWO_WAYS) ? before.first() : before, side));
            } else {
                relations.append(relation == '≈' ? '=' : relation);
                sides.add(side);
            }
        }
        return sides.size() == 1 ? sides.get(0) : Node.of(Kind.RELATION, relations.toString(), sides);
    }

    private Node setOperation() {
        Node result = quantity();
        while ("∪∩∖".indexOf(in.peek()) >= 0) {
            char operation = in.peek();
            List<Node> sets = new ArrayList<>(List.of(result));
            while (in.take(operation)) {
                sets.add(quantity());
            }
            result = Node.of(Kind.SET_OPERATION, String.valueOf(operation), sets);
        }
        return result;
    }

    private Node quantity() {
        if (in.peekName(WORD).length() > 1) {
            return Words.read(in);
        }
        if (in.take('ℝ')) {
            return in.take('-') && in.peek() == SET_OPEN
                    ? Node.of(Kind.SET_OPERATION, "∖", List.of(Node.REALS, expressions.sum()))
                    : Node.REALS;
        }
        int start = in.next();
        Node value = ratio();
        String unit = value.isScalar() ? Units.read(in, start) : "";
        if (unit.equals("%") || unit.equals("°")) {
            return Node.of(unit.equals("%") ? Kind.PERCENT : Kind.DEGREES, value);
        }
        return unit.isEmpty() ? value : Node.of(Kind.QUANTITY, unit, List.of(value));
    }

    private Node ratio() {
        Node first = expressions.sum();
        if (in.peek() != ':') {
            return first;
        }
        boolean clock = first.is(Kind.NUMBER) && first.value().top().bitLength() <= 5;
        List<Node> terms = new ArrayList<>(List.of(Arithmetic.scalar(first)));
        while (in.take(':')) {
            int start = in.next();
            terms.add(Arithmetic.scalar(expressions.sum()));
            clock &= in.at - start == 2 && in.charAt(start) >= '0' && in.charAt(start) <= '5';
        }
        return Node.of(Kind.RATIO, clock ? "clock" : "", terms);
    }

    private static Node oneOrList(List<Node> items, String joiner) {
        return items.size() == 1 ? items.get(0) : Node.of(Kind.LIST, joiner, items);
    }
}
