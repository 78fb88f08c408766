package dev.assay.metrics.text.internal;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class PorterStemmerTest {
    /** From NLTK's PorterStemmer in its default mode: a word for each rule, and for each departure from Porter's. */
    private static final String STEMS = """
            skies:sky dying:die lying:lie innings:inning outings:outing news:news proceed:proceed ties:tie died:die
            tries:tri enjoy:enjoy flying:fli using:use aged:age additionally:addit hopefully:hope geology:geolog
            generally:gener caresses:caress ponies:poni feed:feed agreed:agre plastered:plaster motoring:motor
            conflated:conflat troubled:troubl sized:size hopping:hop falling:fall filing:file happy:happi
            relational:relat conditional:condit valency:valenc digitizer:digit conformably:conform radically:radic
            differently:differ vilely:vile analogously:analog vietnamization:vietnam predication:predic operator:oper
            feudalism:feudal decisiveness:decis hopefulness:hope callousness:callous formality:formal
            sensitivity:sensit sensibility:sensibl triplicate:triplic formative:form formalize:formal
            electricity:electr electrical:electr goodness:good revival:reviv allowance:allow inference:infer
            airliner:airlin gyroscopic:gyroscop adjustable:adjust defensible:defens irritant:irrit replacement:replac
            adjustment:adjust dependent:depend adoption:adopt communism:commun activate:activ angularity:angular
            homologous:homolog effective:effect bowdlerize:bowdler probate:probat rate:rate cease:ceas
            controlling:control rolled:roll syzygy:syzygi 1990s:1990
            """;

    @Test
    void equalsNltk() {
        for (String pair : STEMS.strip().split("\\s+", -1)) {
            String[] parts = pair.split(":", -1);
            assertThat(PorterStemmer.stem(parts[0])).as(parts[0]).isEqualTo(parts[1]);
        }
    }

    @Test
    void shortWordsAreNotStemmedAndStopWordsGoFirst() {
        assertThat(new Analyzer(Scanners.ASCII, true, TermFilter.STEM).terms("It was having cats"))
                .containsExactly("it", "was", "have", "cat");
        assertThat(new Analyzer(Scanners.ASCII, true, TermFilter.STOP_AND_STEM).terms("It was not having cats"))
                .containsExactly("not", "cat");
    }
}
