package dev.assay.metrics.rouge;

import dev.assay.api.Option;
import dev.assay.metrics.text.internal.Scanners;
import dev.assay.metrics.text.internal.TokenizerChoice;
import java.util.List;

/** The options of the ROUGE family. */
final class RougeOptions {
    enum StopList {
        NONE,
        ENGLISH
    }

    enum MultiRef {
        BEST_F,
        BEST_RECALL,
        POOLED
    }

    enum Compat {
        NONE,
        ROUGE155
    }

    enum SentenceEnds {
        NEWLINE,
        AUTO
    }

    static final int ANY_SKIP = Integer.MAX_VALUE;

    static final TokenizerChoice TOKENIZE = new TokenizerChoice(
            "unicode works in every script; ascii equals rouge-score",
            List.of("unicode", "ascii", "whitespace", "char"),
            List.of(Scanners.UNICODE, Scanners.ASCII, Scanners.WHITESPACE, Scanners.CHAR));
    static final Option<Boolean> LOWERCASE =
            Option.flag("lowercase", "ignore letter case").withDefault(true);
    static final Option<Boolean> STEM = Option.flag("stem", "apply the Porter stemmer, which is for English")
            .withDefault(false);
    static final Option<StopList> STOPWORDS = Option.choice("stopwords", "drop function words", StopList.NONE);
    static final Option<MultiRef> MULTI_REF =
            Option.choice("multi_ref", "keep the best of several references, or sum over them", MultiRef.BEST_F);
    static final Option<Compat> COMPAT =
            Option.choice("compat", "count as the Perl script ROUGE-1.5.5 does", Compat.NONE);
    static final Option<SentenceEnds> SENTENCES =
            Option.choice("sentences", "auto also ends a sentence at its final punctuation", SentenceEnds.NEWLINE);
    static final Option<Double> WEIGHT = Option.number("weight", "a run of k words is worth k to this power", 1, 5)
            .withDefault(1.2);
    static final Option<Integer> SKIP = Option.of(
                    "skip",
                    "the most words between a pair",
                    "any, or 0 or more",
                    RougeOptions::parseSkip,
                    RougeOptions::printSkip)
            .withDefault(ANY_SKIP);

    private RougeOptions() {}

    private static Integer parseSkip(String text) {
        int skip = text.equalsIgnoreCase("any") ? ANY_SKIP : Integer.parseInt(text);
        if (skip < 0) {
            throw new IllegalArgumentException();
        }
        return skip;
    }

    private static String printSkip(Integer skip) {
        return skip == ANY_SKIP ? "any" : skip.toString();
    }
}
