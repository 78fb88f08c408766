package dev.assay.metrics.perplexity;

import dev.assay.api.CausalModel;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;

/** Whether a window starts with the model's BOS token. */
enum Bos {
    /** If the tokenizer has one, as in Hugging Face's {@code evaluate}. */
    TRUE,
    FALSE,
    /** If the tokenizer would add one itself. */
    AUTO;

    static Bos parse(String text) {
        return valueOf(text.toUpperCase(Locale.ROOT));
    }

    OptionalInt tokenOf(CausalModel model) {
        return this == TRUE || (this == AUTO && model.addsBos()) ? model.bos() : OptionalInt.empty();
    }

    /**
     * Returns whether this puts a BOS token before texts where the model may never have seen one in training. The
     * end-of-text token is exempt, since in training the next text followed it.
     */
    boolean isUnfamiliarTo(CausalModel model) {
        OptionalInt token = tokenOf(model);
        return token.isPresent()
                && !model.addsBos()
                && !token.equals(model.eos())
                && !model.spell(token.stream().toArray()).equals(List.of("<|endoftext|>"));
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
