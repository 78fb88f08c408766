package dev.assay.metrics.math;

import static dev.assay.metrics.math.Arithmetic.scalar;
import static dev.assay.metrics.math.Notation.WORD;

import dev.assay.metrics.math.Node.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads sums, products, powers and functions. A product without a sign binds like one with it, so 1/2x is x/2. */
final class Expressions {
    private static final String OPENERS = "([{√∛∜⌊⌈∞" + Notation.MATRIX_OPEN;
    private static final List<String> COMMANDS = List.of("frac", "binom", "angle", "sum", "prod");
    private static final List<String> ACCENTS =
            List.of("overline", "bar", "dot", "ddot", "hat", "vec", "tilde", "overrightarrow", "widehat");

    /** P(A) and T(1, 2) are a function's values, but a(b + c) is a product. */
    private static final Pattern SIMPLE_ARGUMENTS =
            Pattern.compile("\\((?:-?\\d++|\\p{L}++)(?:, ?(?:-?\\d++|\\p{L}))*+\\)");

    private final Cursor in;
    private final Parser parser;

    /** Whether the next bar closes an absolute value. */
    private boolean betweenBars;

    Expressions(Cursor in, Parser parser) {
        this.in = in;
        this.parser = parser;
    }

    Node sum() {
        List<Node> terms = new ArrayList<>();
        do {
            boolean minus = signs();
            Node term = product(terms.isEmpty());
            terms.add(minus ? Arithmetic.negative(term, in.budget) : term);
        } while (isSign(in.peek()));
        return Arithmetic.sum(terms, in.budget);
    }

    private boolean signs() {
        boolean minus = false;
        while (isSign(in.peek())) {
            char sign = in.take();
            minus ^= sign == '-' || (sign != '+' && parser.isMinus(sign));
        }
        return minus;
    }

    private Node product(boolean firstTerm) {
        List<Node> factors = new ArrayList<>(List.of(power()));
        while (true) {
            if (in.peek() == '*' || (in.peek() == '/' && !Units.startsAt(in, in.next() + 1, false))) {
                boolean divides = in.take() == '/';
                Node factor = signs() ? Arithmetic.negative(power(), in.budget) : power();
                factors.add(divides ? Node.of(Kind.RECIPROCAL, scalar(factor)) : factor);
            } else if (startsFactor(firstTerm && mayHaveBareUnit(factors))) {
                factors.add(power());
            } else if (in.takeName('\\', "choose")) {
                return Node.function("binomial", scalar(Arithmetic.product(factors, in.budget)), scalar(sum()));
            } else {
                return Arithmetic.product(factors, in.budget);
            }
        }
    }

    /** The letter is a unit in "5 h" and "2√3 m", but a variable in "2π h". */
    private boolean mayHaveBareUnit(List<Node> factors) {
        if (in.peek() == 'm') {
            return Node.of(Kind.PRODUCT, "", factors).isConstant(in.budget);
        }
        Node first = factors.get(0);
        return factors.size() == 1 && (first.is(Kind.NUMBER) || first.is(Kind.ROUNDED) || first.is(Kind.DEGREES));
    }

    private boolean startsFactor(boolean afterNumber) {
        char c = in.peek();
        if (Cursor.isDigit(c)) {
            // "2 3" and "x2" are not products, but "(x+1)2" and "\sqrt{2} 3" are.
            char last = in.charAt(in.at - 1);
            return !Cursor.isDigit(last) && (!Character.isLetter(last) || last == 'π');
        }
        if (c == WORD || Character.isLetter(c)) {
            return !Units.startsAt(in, in.next(), afterNumber);
        }
        return OPENERS.indexOf(c) >= 0
                || (c == '|' && !betweenBars)
                || (c == '\\' && !in.peekName('\\').equals("choose"));
    }

    private Node power() {
        in.descend();
        Node result = atom();
        for (int count = 0; "^!%°".indexOf(in.peek()) >= 0; count++) {
            if (count > 3) {
                throw in.unexpected();
            }
            result = switch (in.take()) {
                case '^' -> Node.of(Kind.POWER, scalar(result), exponent());
                case '!' -> Node.function(in.take('!') ? "double factorial" : "factorial", scalar(result));
                case '%' -> Node.of(Kind.PERCENT, scalar(result));
                default -> Node.of(Kind.DEGREES, scalar(result));
            };
        }
        in.ascend();
        return result;
    }

    private Node exponent() {
        in.descend();
        boolean minus = signs();
        Node exponent = argument();
        if (in.take('^')) {
            exponent = Node.of(Kind.POWER, exponent, exponent());
        }
        in.ascend();
        return minus ? Arithmetic.negative(exponent, in.budget) : exponent;
    }

    /** Reads what a root or a power applies to. Plain text writes 2^10, so it takes all of a number's digits. */
    private Node argument() {
        in.descend();
        Node argument = Cursor.isDigit(in.peek()) ? Numbers.readPlain(in) : scalar(atom());
        in.ascend();
        return argument;
    }

    /** In \frac34 each digit is an argument. */
    private Node shortArgument() {
        return Cursor.isDigit(in.peek()) ? Node.number(Rational.of(in.take() - '0')) : argument();
    }

    private Node atom() {
        if (Character.getType(in.peek()) == Character.CURRENCY_SYMBOL) {
            in.take();
            return signs() ? Arithmetic.negative(power(), in.budget) : power();
        }
        char c = in.peek();
        if (Cursor.isDigit(c) || (c == '.' && in.charAt(in.next() + 1) != '.')) {
            return Numbers.read(in, parser.commasSeparate());
        }
        if (c == '\\') {
            return command();
        }
        if (Character.isLetter(c) || in.peekName(WORD).length() == 1) {
            in.take(WORD);
            return name();
        }
        if (OPENERS.indexOf(c) < 0 && c != '|' && c != Notation.SET_OPEN) {
            throw in.unexpected();
        }
        boolean outer = betweenBars;
        betweenBars = c == '|' || (outer && "√∛∜".indexOf(c) >= 0);
        Node enclosed = enclosed(in.take());
        betweenBars = outer;
        return enclosed;
    }

    private Node enclosed(char open) {
        return switch (open) {
            case '(', '[' -> parser.brackets(open);
            case '{' -> parser.braces();
            case Notation.SET_OPEN -> parser.set();
            case Notation.MATRIX_OPEN -> parser.matrix();
            case '|' -> until('|', "abs");
            case '⌊' -> until('⌋', "floor");
            case '⌈' -> until('⌉', "ceil");
            case '∞' -> Node.infinity("+");
            default -> {
                Node degree = Node.number(Rational.of(open == '√' ? 2 : open == '∛' ? 3 : 4));
                if (in.take('[')) {
                    degree = scalar(parser.brackets('['));
                }
                yield Node.of(Kind.POWER, argument(), Node.of(Kind.RECIPROCAL, degree));
            }
        };
    }

    private Node until(char close, String function) {
        Node inside = scalar(sum());
        in.expect(close);
        return Node.function(function, inside);
    }

    private Node command() {
        String name = in.peekName('\\');
        int start = in.at;
        in.takeName('\\', name);
        if (in.peek() == '=') {
            return Node.leaf(Kind.VARIABLE, name);
        }
        if (!Functions.isKnown(name) && !ACCENTS.contains(name) && !COMMANDS.contains(name)) {
            in.at = start;
            throw in.unexpected();
        }
        return switch (name) {
            case "sum", "prod" -> series(name.equals("sum") ? "Σ" : "Π");
            case "frac" -> Node.of(Kind.PRODUCT, shortArgument(), Node.of(Kind.RECIPROCAL, shortArgument()));
            case "binom" -> Node.function("binomial", shortArgument(), shortArgument());
            case "angle" -> Node.leaf(Kind.VARIABLE, "∠" + Description.of(argument()));
            default ->
                Functions.isKnown(name)
                        ? function(name)
                        : Node.leaf(Kind.VARIABLE, name + "(" + Description.of(argument()) + ")");
        };
    }

    private Node series(String sign) {
        in.expect('_');
        in.expect('{');
        char index = in.take();
        in.expect('=');
        Node from = scalar(sum());
        in.expect('}');
        in.expect('^');
        return Node.of(Kind.SERIES, sign + index, List.of(from, argument(), scalar(product(false))));
    }

    private Node function(String name) {
        Node base = Node.number(Rational.of(10));
        if (name.equals("log") && in.take('_')) {
            base = in.text.startsWith("10", in.next()) ? argument() : shortArgument();
        }
        Node exponent = in.take('^') ? exponent() : null;
        if (Functions.OF_SEVERAL.contains(name)) {
            Node arguments = in.peek() == '(' || in.peek() == Notation.SET_OPEN ? atom() : Node.REALS;
            int count = arguments.isScalar() ? 1 : arguments.parts().size();
            if (count < 2 || exponent != null || (name.equals("binomial") && count > 2)) {
                throw new Unreadable(name + " lacks its arguments");
            }
            arguments.parts().forEach(Arithmetic::scalar);
            return Node.of(Kind.FUNCTION, name, arguments.parts());
        }
        Node argument = scalar(in.peek() == '(' || in.peek() == '[' ? atom() : bareArgument());
        if (exponent != null && exponent.value().equals(Rational.of(-1))) {
            if (!Functions.isKnown("arc" + name)) {
                throw new Unreadable("the inverse of " + name + " is not known");
            }
            return Node.function("arc" + name, argument);
        }
        Node value = name.equals("log") || name.equals("lg")
                ? Node.function("log", argument, base)
                : Node.function(name, argument);
        return exponent == null ? value : Node.of(Kind.POWER, value, exponent);
    }

    /** In \sin 2t \cos t the argument runs up to the next function. */
    private Node bareArgument() {
        boolean braced = in.peek() == '{';
        List<Node> factors = new ArrayList<>(List.of(signs() ? Arithmetic.negative(power(), in.budget) : power()));
        while (!braced && in.peek() != '(' && startsFactor(false) && !Functions.isKnown(in.peekName('\\'))) {
            factors.add(power());
        }
        return Arithmetic.product(factors, in.budget);
    }

    /** Capitals in a row are one name, as AB is a length. */
    private Node name() {
        int start = in.next();
        char letter = in.take();
        while (isCapital(letter) && isCapital(in.charAt(in.at))) {
            in.at++;
        }
        StringBuilder name = new StringBuilder(in.text.substring(start, in.at));
        if (in.take('_')) {
            name.append('_').append(subscript());
        }
        while (in.charAt(in.at) == '\'') {
            name.append(in.take());
        }
        if (name.length() == 1 && "πei".indexOf(letter) >= 0) {
            return Node.leaf(Kind.CONSTANT, name.toString());
        }
        if (in.charAt(in.at) == '(') {
            Matcher simple = SIMPLE_ARGUMENTS.matcher(in.text).region(in.at, in.text.length());
            if (letter == 'f' || letter == 'g' || simple.lookingAt()) {
                in.budget.spend(in.text.length() / 16);
                Node arguments = atom();
                name.append(
                        arguments.is(Kind.BRACKETS)
                                ? Description.of(arguments)
                                : "(" + Description.of(arguments) + ")");
            }
        }
        return Node.leaf(Kind.VARIABLE, name.toString());
    }

    private String subscript() {
        if (!in.take('{')) {
            return Cursor.isDigit(in.peek()) ? in.digits() : String.valueOf(in.take());
        }
        int start = in.at;
        for (int depth = 1; depth > 0; ) {
            char c = in.take();
            if (c == Cursor.END) {
                throw in.unexpected();
            }
            depth += c == '{' ? 1 : c == '}' ? -1 : 0;
        }
        return Notation.key(in.text.substring(start, in.at - 1));
    }

    private static boolean isCapital(char c) {
        return c >= 'A' && c <= 'Z';
    }

    private static boolean isSign(char c) {
        return c == '+' || c == '-' || c == '±' || c == '∓';
    }
}
