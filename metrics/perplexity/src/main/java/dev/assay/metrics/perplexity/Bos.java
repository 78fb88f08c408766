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
     * Returns the default: no BOS where the model may never have seen one before plain text. The end-of-text token is
     * familiar, since in training the next text followed it.
     */
    static Bos suiting(CausalModel model) {
        OptionalInt token = model.bos();
        boolean unfamiliar = token.isPresent()
                && !model.addsBos()
                && !token.equals(model.eos())
                && !model.spell(token.stream().toArray()).equals(List.of("<|endoftext|>"));
        return unfamiliar ? FALSE : TRUE;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
