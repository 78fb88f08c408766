package dev.assay.metrics.match;

import dev.assay.api.Option;
import dev.assay.metrics.text.internal.Analyzer;
import dev.assay.metrics.text.internal.Scanners;
import dev.assay.metrics.text.internal.TermFilter;

/** The values of the {@code normalize} option. */
enum Normalize {
    SQUAD(new Analyzer(Scanners.WHITESPACE, false, TermFilter.NONE, SquadText.NORMALIZE)),
    NONE(new Analyzer(Scanners.WHITESPACE, false, TermFilter.NONE));

    static final Option<Normalize> OPTION = Option.choice(
            "normalize", "squad ignores letter case, ASCII punctuation, English articles and spacing", SQUAD);

    @SuppressWarnings("ImmutableEnumChecker") // An analyzer holds only constants.
    final Analyzer words;

    Normalize(Analyzer words) {
        this.words = words;
    }
}
