package dev.assay.internal.fields;

import static dev.assay.spi.format.Header.key;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The names that tools and people give to each field's column. */
public final class ColumnNames {
    public static final String PREDICTION = "prediction";
    public static final String REFERENCES = "references";
    public static final String ID = "id";
    public static final String PROMPT = "prompt";
    public static final String RANKING = "ranking";
    public static final String RELEVANT = "relevant";

    /** The model's answer in ragas's older exports, and the right answer in most question sets. */
    public static final String ANSWER = "answer";

    private static final Map<String, List<String>> ALIASES = Map.of(
            PREDICTION,
            words("predictions pred candidate hypothesis hyp output response completion generation generated_text"
                    + " generated_answer generated_summary model_output model_response model_answer actual_output"
                    + " predicted predicted_answer prediction_text pred_text system_output mt"
                    + " hypotheses candidates outputs responses generated_output generated_response llm_output"
                    + " llm_response modelResponses[0].response response.output filtered_resps[0] choices[0].message.content"
                    + " choices[0].text response.body.choices[0].message.content response.body.choices[0].text"
                    // Inspect, the Responses API, and its batches.
                    + " output.choices[0].message.content output.choices[0].message.content[-1].text"
                    + " output[-1].content[0].text response.body.output[-1].content[0].text"),
            REFERENCES,
            words(
                    "ref refs target targets ground_truth ground_truths expected expected_output expected_answer"
                            + " expected_response gold gold_answer reference_answer reference_text reference_summary"
                            + " correct_answer golden_answer referenceResponse highlights answers.text answers[*].text answers inputRecord.referenceResponse"),
            RANKING,
            words("retrieved_context_ids"),
            RELEVANT,
            words("reference_context_ids"),
            PROMPT,
            words("inputRecord.prompt"),
            "category",
            words("inputRecord.category"),
            ID,
            words("custom_id doc_id"));

    /** Taken one at a time, and only where a row has none of the above, so that they are no rivals to those. */
    private static final Map<String, List<String>> LAST_RESORTS = Map.of(
            PREDICTION,
            words("predict result.message.content[-1].text messages"),
            PROMPT,
            words("question input user_input messages"),
            "context",
            words("contexts retrieved_contexts retrieval_context"),
            RANKING,
            words("retrieved_ids retrieved_contexts"),
            RELEVANT,
            words("relevant_ids reference_contexts"));

    /** Names that say nothing of a column's side, and so count only in a file that holds one side and little else. */
    private static final List<String> EITHER_SIDE = words(
            "text caption summary translation transcript transcription sentence label output response completion");

    private static final List<String> OTHERS = words("prediction references reference answer id ranking scores relevant"
            + " logprobs probs prompt prompt_logprobs choices messages modelResponses filtered_resps inputRecord"
            + " predict retrieved_ids retrieved_contexts relevant_ids reference_contexts");

    private ColumnNames() {}

    /** Built on first use, which a file with the fields' own names never comes to. */
    private static final class Keys {
        static final Map<String, String> FIELD_OF_ALIAS = new HashMap<>();
        static final Set<String> KNOWN = new HashSet<>();

        static {
            for (Map.Entry<String, List<String>> field : ALIASES.entrySet()) {
                for (String alias : field.getValue()) {
                    FIELD_OF_ALIAS.put(key(alias), field.getKey());
                }
            }
            KNOWN.addAll(FIELD_OF_ALIAS.keySet());
            for (String name : OTHERS) {
                KNOWN.add(key(name));
            }
        }
    }

    /** Returns a field's other names, some of which are paths. */
    public static List<String> aliases(String field) {
        return ALIASES.getOrDefault(field, List.of());
    }

    static List<String> lastResorts(String field) {
        return LAST_RESORTS.getOrDefault(field, List.of());
    }

    static boolean servesEitherSide(String name) {
        return EITHER_SIDE.contains(key(name));
    }

    /** Returns what comes before the number or letter in the key of reference_1, ref2 or "Reference B", else null. */
    public static @Nullable String referenceStem(String name) {
        String key = key(name);
        int end = key.length();
        while (end > 0 && key.charAt(end - 1) >= '0' && key.charAt(end - 1) <= '9') {
            end--;
        }
        if (end == key.length() && endsInLetterOfItsOwn(name.strip())) {
            end--;
        }
        String stem = key.substring(0, end);
        return end < key.length() && (isReferences(stem) || stem.equals(ANSWER) || isAlias(REFERENCES, stem))
                ? stem
                : null;
    }

    /** Returns whether a key is one of the two spellings of the references' own name. */
    public static boolean isReferences(String key) {
        return key.equals(REFERENCES) || key.equals("reference");
    }

    /** Returns whether a column has a name that some built-in field goes by. */
    public static boolean isKnown(String name) {
        return Keys.KNOWN.contains(key(name)) || referenceStem(name) != null;
    }

    public static boolean isAlias(String field, String key) {
        return field.equals(Keys.FIELD_OF_ALIAS.get(key));
    }

    private static boolean endsInLetterOfItsOwn(String name) {
        if (name.length() < 2) {
            return false;
        }
        char last = name.charAt(name.length() - 1);
        char before = name.charAt(name.length() - 2);
        return Character.isLetter(last)
                && (!Character.isLetterOrDigit(before)
                        || (Character.isUpperCase(last) && Character.isLowerCase(before)));
    }

    private static List<String> words(String text) {
        return List.of(text.split(" ", -1));
    }
}
