package dev.assay.testkit;

import java.util.List;
import java.util.function.Consumer;

/** What the contract asks of a metric, and on which rows. */
@SuppressWarnings("ImmutableEnumChecker") // The lists are unmodifiable and the checks hold no state.
enum Rule {
    SPLITS("statistics must add up under any split and order", Samples.ALL, Checks::splits),
    THREADS("threads must not change results", Samples.ALL, Checks::threads),
    SIGNATURE("the signature must reproduce the scores", Samples.ORDINARY, Checks::signature),
    RANGE("scores must stay in the declared range", Samples.ALL, Checks::range),
    EMPTY("empty text must work", Samples.EMPTY, Checks::scoresOrUndefined),
    NON_LATIN("non-Latin text must work", Samples.NON_LATIN, Checks::scoresOrUndefined),
    EXPLANATION("an explanation must be well formed", Samples.ALL, Checks::explanations),
    TEXTS("a row's texts must depend on that row alone", Samples.ORDINARY, Checks::texts),
    SECRETS("a secret must appear in no output", Samples.ALL, Checks::secrets),
    PAIRWISE("a faster way for pairs must equal the rows", Samples.ALL, Checks::pairwise),
    CANCELLATION("a long row must stop when its run is cancelled", Samples.SHORT_AND_LONG, Checks::cancellation);

    final String demand;
    final List<List<String>> samples;
    final Consumer<Checks> check;

    Rule(String demand, List<List<String>> samples, Consumer<Checks> check) {
        this.demand = demand;
        this.samples = samples;
        this.check = check;
    }
}
