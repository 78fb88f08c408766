package dev.assay.metrics.models.internal;

import dev.assay.metrics.models.internal.files.ModelFiles;
import dev.assay.metrics.models.internal.network.Architecture;
import dev.assay.metrics.models.internal.network.Network;
import dev.assay.metrics.models.internal.network.Sequence;
import dev.assay.metrics.models.internal.runtime.Shared;
import dev.assay.metrics.models.internal.runtime.Workers;
import dev.assay.metrics.models.internal.tokens.TokenizerFiles;
import dev.assay.metrics.perplexity.internal.LanguageModel;
import dev.assay.metrics.perplexity.internal.Window;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/** A model that gives the probability of each token after those before it. */
final class CausalModel implements LanguageModel {
    private static final Shared<LoadedModel> LOADED = new Shared<>(LoadedModel::close);

    private final Workers workers;
    private final int context;
    private final Shared.Lease<LoadedModel> model;
    private final OptionalInt bos;

    CausalModel(ModelFiles files, Workers workers) {
        this.workers = workers;
        Architecture architecture = Architecture.of(files, true);
        context = architecture.context();
        TokenizerFiles tokenizer = TokenizerFiles.fetch(files);
        Optional<String> bosText = tokenizer.bos();
        model = LOADED.acquire(
                LoadedModel.identify(files),
                () -> new LoadedModel(
                        tokenizer, false, () -> new Network(files, architecture, architecture.depth(), false)));
        int[] opening = model.get().tokenizer.encode(bosText.orElse(""), false);
        if (bosText.isPresent() && (opening.length != 1 || opening[0] >= architecture.vocabulary())) {
            model.close();
            throw tokenizer.damaged("it lacks the BOS token " + bosText.get());
        }
        bos = bosText.isPresent() ? OptionalInt.of(opening[0]) : OptionalInt.empty();
    }

    @Override
    public int contextLength() {
        return context;
    }

    @Override
    public OptionalInt bos() {
        return bos;
    }

    @Override
    public int[] tokenize(String text) {
        return model.get().tokenizer.encode(text, false);
    }

    @Override
    public List<String> spell(int[] ids) {
        return model.get().tokenizer.spell(ids);
    }

    @Override
    public List<float[]> logProbabilities(List<Window> windows) {
        List<Sequence> sequences = windows.stream()
                .map(window -> Sequence.toScore(window.ids(), window.scored()))
                .toList();
        return model.get().network.run(sequences, workers);
    }

    @Override
    public Map<String, String> warnings() {
        return model.get().network.overridesTie()
                ? Map.of(
                        "own-head",
                        "The model's config.json ties its output layer to its embeddings, but its weights hold another"
                                + " one, which was used. transformers 4 would drop it; set tie_word_embeddings to false"
                                + " to get these scores there.")
                : Map.of();
    }

    @Override
    public void close() {
        model.close();
    }
}
