package dev.assay.metrics.math;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.io.IOException;
import java.math.BigInteger;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class PropertiesTest {
    /** One expression, in LaTeX and rewritten by an identity in plain or Unicode notation. */
    private record Twins(String latex, String rewritten) {}

    private static final String[] PIECES =
            ("1 0 12 999999999 0.333333 1e999999999 1,000 . , ; : x y e i n f( ( ) [ ] { } \\{ \\} | ^ _ ! % + - * /"
                            + " = < \\le \\ne \\in \\approx \\pm \\mp \\cup \\setminus \\infty \\mathbb{R} \\frac \\sqrt \\sqrt[ \\binom \\choose \\sin \\log_ \\gcd"
                            + " \\max \\sum_{k=1}^ \\lfloor \\rfloor \\overline{ \\angle \\text{ \\boxed{ \\begin{pmatrix} \\end{pmatrix} & \\\\ \\ $ \\( \\) \\[ ^\\circ"
                            + " √ ² ₁ ½ π € 答案 \uD83D \0 \" ' cm per square million or and answer #### <think> </think> {,} \n")
                    .split(" ", -1);

    @Test
    void anExpressionEqualsItsRewrittenFormAndDiffersFromAPerturbedOne() {
        Random random = new Random(25);
        for (int trial = 0; trial < 600; trial++) {
            Twins twins = expression(random, 3, trial % 2 == 0);
            String a = twins.latex();
            String b = twins.rewritten();
            assertThat(matches(a, b)).as("%s equals %s", a, b).isTrue();
            assertThat(matches("z = " + a, "3z - 3(" + b + ") = 0"))
                    .as("z = %s", a)
                    .isTrue();
            for (String perturbed : List.of(b + " + 1/1000", b + " - \\sqrt{2}/7", b + " + w/9")) {
                assertThat(matches(a, perturbed))
                        .as("%s differs from %s", a, perturbed)
                        .isFalse();
            }
        }
    }

    /** The last readings run out of steps, which must happen at the same one as without a memory. */
    @Test
    void aRememberedAnswerCostsWhatReadingItAgainWould() {
        String text = "x + 1/2".repeat(100);
        AnswerReader reader = new AnswerReader();
        for (int row = 0; row < 2; row++) {
            Budget remembering = reader.startRow();
            Budget plain = new Budget();
            while (plain.left() >= 0) {
                assertThat(reader.whole(text)).isEqualTo(Answer.read(text, plain));
                assertThat(remembering.left()).isEqualTo(plain.left());
            }
        }
    }

    @Test
    void powersTooLongToWriteAgreeWithTheirNaiveTwins() {
        Random random = new Random(9);
        int equal = 0;
        for (int trial = 0; trial < 300; trial++) {
            int[] bases = random.ints(2, 1, 4).map(power -> 1 << power).toArray();
            int[] exponents = random.ints(2, 1, 4).map(step -> 6000 * step).toArray();
            int added = random.nextInt(8) / 7;
            boolean same = BigInteger.valueOf(bases[0])
                    .pow(exponents[0])
                    .equals(BigInteger.valueOf(bases[1]).pow(exponents[1]).add(BigInteger.valueOf(added)));
            equal += same ? 1 : 0;
            assertThat(matches(bases[0] + "^" + exponents[0], bases[1] + "^" + exponents[1] + "+" + added))
                    .isEqualTo(same);
        }
        assertThat(equal).isGreaterThan(20);
    }

    @Test
    void intervalsAgreeWithTheirMembersCountedOneByOne() {
        Random random = new Random(4);
        int equal = 0;
        for (int trial = 0; trial < 2000; trial++) {
            int[] members = new int[2];
            String[][] parts = new String[2][2];
            for (int i = 0; i < 4; i++) {
                int low = random.nextInt(3);
                int high = low + 1 + random.nextInt(3 - low);
                int openLow = random.nextInt(2);
                int openHigh = random.nextInt(2);
                // Bit 2n stands for n, and bit 2n + 1 for all between n and n + 1.
                members[i / 2] |= (2 << (2 * high - openHigh)) - (1 << (2 * low + openLow));
                parts[i / 2][i % 2] = i < 2
                        ? "" + "[(".charAt(openLow) + low + "," + high + "])".charAt(openHigh)
                        : "" + low + "≤<".charAt(openLow) + "x" + "≤<".charAt(openHigh) + high;
            }
            String union = String.join("\\cup", parts[0]);
            String inequalities = String.join(" or ", parts[1]);
            equal += members[0] == members[1] ? 1 : 0;
            assertThat(matches(union, inequalities))
                    .as("%s and %s", union, inequalities)
                    .isEqualTo(members[0] == members[1]);
        }
        assertThat(equal).isGreaterThan(50);
    }

    @Test
    void noTextCrashesIt() throws IOException {
        List<String> pairs = MathMatchTest.pairs();
        Random random = new Random(7);
        for (int trial = 0; trial < 10_000; trial++) {
            String[] texts = oddPair(random, pairs);
            assertThatCode(() -> judge(texts[0], texts[1]))
                    .as("%s and %s", texts[0], texts[1])
                    .doesNotThrowAnyException();
        }
    }

    /** Damages a pair that can be read, which reaches further than noise does. Some pieces come many times over. */
    static String[] oddPair(Random random, List<String> pairs) {
        String[] cells = pairs.get(random.nextInt(pairs.size())).split(" ¦ ", -1);
        String[] texts = {
            cells[1],
            random.nextInt(3) > 0
                    ? cells[2]
                    : pairs.get(random.nextInt(pairs.size())).split(" ¦ ", -1)[2]
        };
        for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
            int side = random.nextInt(2);
            String text = texts[side];
            int from = random.nextInt(text.length() + 1);
            int to = Math.min(text.length(), from + random.nextInt(6));
            String piece = random.nextInt(4) == 0
                    ? text.substring(from, to)
                    : PIECES[random.nextInt(PIECES.length)] + " ".repeat(random.nextInt(2));
            piece = piece.repeat(random.nextInt(20) == 0 ? random.nextInt(900) : random.nextInt(3));
            texts[side] = text.substring(0, from) + piece + text.substring(random.nextBoolean() ? from : to);
        }
        return texts;
    }

    static void judge(String prediction, String reference) {
        AnswerReader reader = new AnswerReader();
        Budget budget = reader.startRow();
        Answer answer = reader.prediction(prediction);
        assertThat(answer.describe()).isNotNull();
        try {
            answer.matches(reader.reference(reference), budget);
        } catch (Unreadable | NoValue e) {
            assertThat(e.getMessage()).isNotEmpty();
        }
    }

    private static boolean matches(String one, String other) {
        Budget budget = new Budget();
        Answer a = Answer.read(one, budget);
        Answer b = Answer.read(other, budget);
        assertThat(a.isRead() && b.isRead())
                .as("%s: %s, %s: %s", one, a.problem(), other, b.problem())
                .isTrue();
        return a.matches(b, budget);
    }

    private static Twins expression(Random random, int depth, boolean variables) {
        if (depth == 0) {
            int n = 1 + random.nextInt(9);
            return switch (random.nextInt(variables ? 6 : 4)) {
                case 0 -> new Twins("" + n, n + ".0");
                case 1 -> new Twins("\\frac{" + n + "}{4}", String.valueOf(n / 4.0));
                case 2 -> new Twins("\\sqrt{" + 4 * n + "}", "2√" + n);
                case 3 -> new Twins("\\pi", "4 atan(1)");
                case 4 -> new Twins("x", "x");
                default -> new Twins("\\theta", "θ");
            };
        }
        Twins a = expression(random, depth - 1, variables);
        Twins b = expression(random, random.nextInt(depth), variables);
        String[] forms =
                switch (random.nextInt(8)) {
                    case 0 -> new String[] {"A + B", "B + A"};
                    case 1 -> new String[] {"A - B", "−(B − A)"};
                    case 2 -> new String[] {"A \\cdot B", "B*A"};
                    case 3 -> new String[] {"(A + 1)^{2}", "A² + 2A + 1"};
                    case 4 -> new String[] {"\\dfrac{A}{B^2 + 1}", "A × (1 + B**2)^-1"};
                    case 5 -> new String[] {"\\sqrt{A^2 + 0} + B", "abs(A) + B"};
                    case 6 -> new String[] {"\\sin(2A)", "2 sin(A) cos(A)"};
                    default -> new String[] {"(A + i)(A - i)", "A^2 + 1"};
                };
        return new Twins(
                forms[0].replace("A", "\\left(" + a.latex() + "\\right)").replace("B", "(" + b.latex() + ")"),
                forms[1].replace("A", "(" + a.rewritten() + ")").replace("B", "(" + b.rewritten() + ")"));
    }
}
