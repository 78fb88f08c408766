package dev.assay.metrics.text.internal;

import java.util.Set;

/** English function words: articles, pronouns, auxiliaries, prepositions and conjunctions. Negations are not here. */
final class StopWords {
    static final Set<String> ENGLISH = Set.of("""
            a an the this that these those some any each every either both all such
            i me my mine myself we us our ours ourselves you your yours yourself yourselves
            he him his himself she her hers herself it its itself they them their theirs themselves
            who whom whose which what there
            am is are was were be been being have has had having do does did doing
            will would shall should can could may might must ought
            about above across after against along among around at before behind below beneath beside between beyond
            by despite down during except for from in inside into near of off on onto out outside over per since
            through throughout to toward towards under until up upon via with within without
            and or but nor so yet if then than because as although though while whereas whether unless when where why how
            """.strip().split("\\s+", -1));

    private StopWords() {}
}
