package dev.assay.metrics.models.internal.chat;

import dev.assay.api.BadRowException;
import dev.assay.api.ChatTemplate;
import dev.assay.api.UsageException;
import dev.assay.metrics.models.internal.files.ModelFiles;
import dev.assay.metrics.models.internal.tokens.TokenizerFiles;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A model's chat template. Jinjava is not loaded until a row needs it. */
public final class JinjaTemplate implements ChatTemplate {
    public static final String FILE = "chat_template.jinja";

    private final String model;
    private final String source;
    private final Map<String, String> specialTokens;
    private @Nullable Renderer renderer;

    JinjaTemplate(String model, String source, Map<String, String> specialTokens) {
        this.model = model;
        this.source = source;
        this.specialTokens = specialTokens;
    }

    /** Finds the template where transformers does: in a file of its own, or else among the tokenizer's settings. */
    public static Optional<ChatTemplate> of(ModelFiles files) {
        TokenizerFiles tokenizer = TokenizerFiles.fetch(files);
        return files.extraText(FILE)
                .or(tokenizer::chatTemplate)
                .map(source -> new JinjaTemplate(files.name(), source, tokenizer.specialTokens()));
    }

    @Override
    public String render(List<? extends Map<String, ?>> messages, List<?> tools, boolean awaitsAnswer) {
        Map<String, @Nullable Object> variables = new HashMap<>(specialTokens);
        variables.put("messages", messages);
        variables.put("tools", tools.isEmpty() ? null : tools);
        variables.put("documents", null);
        variables.put("add_generation_prompt", awaitsAnswer);
        try {
            return renderer().render(variables);
        } catch (Sandbox.Raised e) {
            throw new BadRowException("the chat template of " + model + " rejects these messages: " + e.getMessage());
        } catch (Unsupported e) {
            throw new UsageException("Assay cannot run the chat template of " + model + ": " + e.getMessage()
                    + ". Lay the rows out with transformers' apply_chat_template, and give that text as their prompt.");
        }
    }

    private synchronized Renderer renderer() {
        if (renderer == null) {
            renderer = new Renderer(source);
        }
        return renderer;
    }
}
