package dev.assay.metrics.rouge;

import dev.assay.metrics.text.Sentences;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What is done to a text before it is tokenised. */
enum Rewrite implements Function<String, String> {
    PERL_ASCII,
    SENTENCES,
    BOTH;

    static @Nullable Rewrite of(boolean perlAscii, boolean sentences) {
        if (perlAscii) {
            return sentences ? BOTH : PERL_ASCII;
        }
        return sentences ? SENTENCES : null;
    }

    @Override
    public String apply(String text) {
        String lines = this == PERL_ASCII ? text : String.join("\n", Sentences.split(text));
        // Python lower-cases these two into ASCII letters. Perl drops them, as it drops any accented letter.
        return this == SENTENCES ? lines : lines.replace('\u0130', 'é').replace('\u212A', 'é');
    }
}
