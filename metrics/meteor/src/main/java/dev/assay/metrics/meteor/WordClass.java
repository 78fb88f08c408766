package dev.assay.metrics.meteor;

import java.util.ArrayList;
import java.util.List;

/** WordNet's parts of speech, each with the regular endings that lead from a form to its lemmas. */
@SuppressWarnings("ImmutableEnumChecker") // The lists are unmodifiable.
enum WordClass {
    NOUN("noun", 'n', "s> ses>s ves>f xes>x zes>z ches>ch shes>sh men>man ies>y"),
    VERB("verb", 'v', "s> ies>y es>e es> ed>e ed> ing>e ing>"),
    ADJECTIVE("adj", 'a', "er> est> er>e est>e"),
    ADVERB("adv", 'r', "");

    /** What WordNet's files call it. */
    final String file;

    private final char letter;
    private final List<String[]> endings = new ArrayList<>();

    WordClass(String file, char letter, String rules) {
        this.file = file;
        this.letter = letter;
        for (String rule : rules.split(" ", -1)) {
            if (!rule.isEmpty()) {
                endings.add(rule.split(">", -1));
            }
        }
    }

    /** Returns the key of the table's line that lists a lemma's synonyms. */
    String lemmaKey(String lemma) {
        return letter + lemma;
    }

    /** Returns the key of the table's line that lists an irregular form's lemmas. */
    String irregularKey(String form) {
        return Character.toUpperCase(letter) + form;
    }

    /** Returns what a form's lemma could be, if it is regular. */
    List<String> regularLemmas(String form) {
        List<String> lemmas = new ArrayList<>();
        for (String[] ending : endings) {
            if (form.endsWith(ending[0])) {
                lemmas.add(form.substring(0, form.length() - ending[0].length()) + ending[1]);
            }
        }
        return lemmas;
    }
}
