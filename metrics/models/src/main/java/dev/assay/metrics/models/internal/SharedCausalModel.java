package dev.assay.metrics.models.internal;

import dev.assay.api.CausalModel;
import dev.assay.metrics.models.internal.files.ModelFiles;
import dev.assay.metrics.models.internal.network.Architecture;
import dev.assay.metrics.models.internal.network.Network;
import dev.assay.metrics.models.internal.network.Sequence;
import dev.assay.metrics.models.internal.runtime.Shared;
import dev.assay.metrics.models.internal.runtime.Workers;
import dev.assay.metrics.models.internal.tokens.TokenizerFiles;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/** One metric's handle on a causal model. Metrics that name the same model share its weights. */
final class SharedCausalModel implements CausalModel {
    private static final Shared<LoadedModel> LOADED = new Shared<>(LoadedModel::close);
    private static final Map<String, String> OWN_HEAD = Map.of(
            "own-head",
            "The model's config.json ties its output layer to its embeddings, but its weights hold another one, which"
                    + " was used. transformers 4 would drop it; set tie_word_embeddings to false to get these scores"
                    + " there.");

    private final Workers workers;
    private final Architecture architecture;
    private final Shared.Lease<LoadedModel> model;
    private final OptionalInt bos;
    private final OptionalInt eos;
    private final boolean addsBos;

    SharedCausalModel(ModelFiles files, Workers workers) {
        this.workers = workers;
        architecture = Architecture.of(files, true);
        TokenizerFiles tokenizer = TokenizerFiles.fetch(files);
        model = LOADED.acquire(
                LoadedModel.identify(files),
                () -> new LoadedModel(tokenizer, () -> new Network(files, architecture, architecture.depth(), false)));
        try {
            bos = idOf(tokenizer.bos());
            eos = idOf(tokenizer.eos());
            if (tokenizer.bos().isPresent() && bos.isEmpty()) {
                throw tokenizer.damaged(
                        "it lacks the BOS token " + tokenizer.bos().get());
            }
            addsBos = bos.isPresent() && tokenizer.addsBos().orElseGet(this::framesWithBos);
        } catch (RuntimeException | Error e) {
            model.close();
            throw e;
        }
    }

    @Override
    public int contextLength() {
        return architecture.context();
    }

    @Override
    public OptionalInt bos() {
        return bos;
    }

    @Override
    public OptionalInt eos() {
        return eos;
    }

    @Override
    public boolean addsBos() {
        return addsBos;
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
        windows.forEach(window -> architecture.checkFits(window.ids()));
        List<Sequence> sequences = windows.stream()
                .map(window -> Sequence.toScore(window.ids(), window.scored()))
                .toList();
        return model.get().network.run(sequences, architecture.depth(), workers);
    }

    @Override
    public Map<String, String> warnings() {
        return model.get().network.overridesTie() ? OWN_HEAD : Map.of();
    }

    @Override
    public void close() {
        model.close();
    }

    /** Returns the id of a special token, unless it is outside the model's vocabulary. */
    private OptionalInt idOf(Optional<String> token) {
        int[] ids = token.map(this::tokenize).orElse(new int[0]);
        return ids.length == 1 && ids[0] < architecture.vocabulary() ? OptionalInt.of(ids[0]) : OptionalInt.empty();
    }

    private boolean framesWithBos() {
        int[] framed = model.get().tokenizer.encode("a", true);
        return framed.length > tokenize("a").length
                && Arrays.stream(framed).findFirst().equals(bos);
    }
}
