package dev.assay.metrics.match;

import dev.assay.api.Option;
import dev.assay.metrics.text.internal.Analyzer;
import dev.assay.metrics.text.internal.Scanners;
import dev.assay.metrics.text.internal.TermFilter;
import java.util.List;

/** The values of the {@code normalize} option. */
enum Normalize {
    STANDARD(new Analyzer(Scanners.WHITESPACE, false, TermFilter.NONE, StandardText.NORMALIZE)),
    SQUAD(new Analyzer(Scanners.WHITESPACE, false, TermFilter.NONE, SquadText.NORMALIZE)),
    NONE(new Analyzer(Scanners.WHITESPACE, false, TermFilter.NONE));

    static final Option<Normalize> OPTION = Option.choice(
                    "normalize",
                    "standard ignores letter case, punctuation and articles, unless they change the answer; squad always does",
                    STANDARD)
            .withOtherDefaults(List.of(SQUAD));

    @SuppressWarnings("ImmutableEnumChecker") // An analyzer holds only constants.
    final Analyzer words;

    Normalize(Analyzer words) {
        this.words = words;
    }
}
