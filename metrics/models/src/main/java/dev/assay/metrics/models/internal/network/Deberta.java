package dev.assay.metrics.models.internal.network;

import dev.assay.metrics.models.internal.files.Settings;
import java.util.Set;

/**
 * DeBERTa (He et al., 2021): BERT's blocks, with attention that also weighs the distance between two tokens. Version 2
 * stores its projections apart, and may convolve the embeddings. Version 3 is version 2, trained in another way.
 */
final class Deberta extends Architecture {
    private final boolean firstVersion;
    private final BertBlock block;
    private final Attention.Heads heads;
    private final Distances distances;
    private final int embeddingWidth;
    private final int tokenTypes;
    private final boolean absolutePositions;
    private final boolean normsDistances;
    private final boolean sharesProjections;
    private final int kernel;
    private final int kernelGroups;
    private final Activation kernelActivation;

    Deberta(Settings config) {
        super(config);
        firstVersion = config.text("model_type").equals("deberta");
        block = BertBlock.of(config, 1e-7);
        heads = equalHeads(config, "num_attention_heads");
        distances = new Distances(config, !firstVersion);
        embeddingWidth = config.size("embedding_size", width);
        tokenTypes = (int) config.number("type_vocab_size", 0);
        absolutePositions = config.flag("position_biased_input", true);
        Set<String> norms = Distances.words(config.text("norm_rel_ebd", "none"));
        normsDistances = !firstVersion && norms.contains("layer_norm");
        sharesProjections = !firstVersion && config.flag("share_att_key", false);
        kernel = firstVersion ? 0 : (int) config.number("conv_kernel_size", 0);
        kernelGroups = kernel > 0 ? config.size("conv_groups", 1) : 1;
        kernelActivation = Activation.named(kernel > 0 ? config.text("conv_act", "tanh") : "tanh");
        if (firstVersion && config.flag("talking_head", false)) {
            throw unsupported("talking_head");
        } else if (!firstVersion && config.size("attention_head_size", heads.width()) != heads.width()) {
            throw config.fault("its attention heads do not fit together");
        } else if (kernel > 0 && (kernel % 2 == 0 || width % kernelGroups != 0)) {
            throw config.fault("its convolution does not fit its width");
        }
    }

    @Override
    boolean isCausal() {
        return false;
    }

    @Override
    Classifying.Pooler pooler(Settings config) {
        return new Classifying.Pooler(
                "pooler.dense", Activation.named(config.text("pooler_hidden_act", "gelu")), "classifier");
    }

    @Override
    String embed(Layers layers) {
        String x = layers.embed(layers.ids(), "embeddings.word_embeddings", vocabulary, embeddingWidth);
        if (absolutePositions) {
            x = layers.add(
                    x, layers.embed(layers.positions(), "embeddings.position_embeddings", context(), embeddingWidth));
        }
        if (tokenTypes > 0) {
            x = layers.add(x, layers.embedTypes(tokenTypes, embeddingWidth));
        }
        if (embeddingWidth != width) {
            x = layers.exactLinear(x, "embeddings.embed_proj", embeddingWidth, width, false);
        }
        return block.norm(layers, x, "embeddings.LayerNorm");
    }

    @Override
    String block(Layers layers, String input, int index) {
        String name = block.prefix(index) + "attention.self.";
        Attention.Inputs inputs = firstVersion
                ? projectTogether(layers, input, name)
                : block.project(layers, input, name + "query_proj", name + "key_proj", name + "value_proj");
        String attended = distances.attend(
                layers, inputs, heads, () -> distanceKeys(layers, name), () -> distanceQueries(layers, name));
        String x = block.finish(layers, input, attended, index);
        if (index > 0 || kernel <= 0) {
            return x;
        }
        return block.norm(layers, layers.add(x, convolve(layers, input)), "encoder.conv.LayerNorm");
    }

    /** One matrix gives each head's query, key and value. Keys have no bias. */
    private Attention.Inputs projectTogether(Layers layers, String x, String name) {
        Graph graph = layers.graph();
        Attention.Inputs split =
                layers.splitEachHead(layers.linear(x, name + "in_proj", width, 3 * width, false), heads);
        return new Attention.Inputs(
                layers.add(graph.reshape(split.queries(), -1, width), layers.weight(name + "q_bias", width)),
                split.keys(),
                layers.add(graph.reshape(split.values(), -1, width), layers.weight(name + "v_bias", width)));
    }

    private String distanceKeys(Layers layers, String name) {
        String projection = firstVersion ? "pos_proj" : sharesProjections ? "key_proj" : "pos_key_proj";
        return layers.exactLinear(distanceVectors(layers), name + projection, width, width, !firstVersion);
    }

    private String distanceQueries(Layers layers, String name) {
        String projection = firstVersion ? "pos_q_proj" : sharesProjections ? "query_proj" : "pos_query_proj";
        return layers.exactLinear(distanceVectors(layers), name + projection, width, width, true);
    }

    /** The vectors and their projections are the same for every text, so ONNX Runtime computes them once, at load. */
    private String distanceVectors(Layers layers) {
        String vectors = layers.weight("encoder.rel_embeddings.weight", distances.rows(), width);
        return normsDistances ? block.norm(layers, vectors, "encoder.LayerNorm") : vectors;
    }

    private String convolve(Layers layers, String x) {
        Graph graph = layers.graph();
        String weight = layers.weight("encoder.conv.conv.weight", width, width / kernelGroups, kernel);
        String bias = layers.weight("encoder.conv.conv.bias", width);
        String byChannel = graph.reshape(graph.transpose(x, 1, 0), 1, width, -1);
        String convolved = layers.spans()
                .map(span -> span.step()
                        .node("Conv", span.of(byChannel), weight, bias)
                        .with("group", kernelGroups)
                        .withList("pads", kernel / 2, kernel / 2)
                        .add());
        return kernelActivation.apply(graph, graph.transpose(graph.reshape(convolved, width, -1), 1, 0));
    }
}
