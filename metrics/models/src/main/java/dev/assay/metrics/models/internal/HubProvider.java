package dev.assay.metrics.models.internal;

import dev.assay.api.CausalModel;
import dev.assay.api.ChatTemplate;
import dev.assay.api.Classifier;
import dev.assay.api.Encoder;
import dev.assay.api.Model;
import dev.assay.api.ModelProvider;
import dev.assay.api.Option;
import dev.assay.api.Setup;
import dev.assay.api.UsageException;
import dev.assay.metrics.models.internal.chat.JinjaTemplate;
import dev.assay.metrics.models.internal.files.ModelFiles;
import dev.assay.metrics.models.internal.network.Architecture;
import dev.assay.metrics.models.internal.network.Classifying;
import dev.assay.metrics.models.internal.runtime.Workers;
import java.util.List;
import java.util.Optional;

/** Gives metrics their models, from the Hugging Face hub or a folder. */
public final class HubProvider implements ModelProvider {
    @Override
    public Model find(Setup setup, Option<String> model, Option<String> revision, Option<String> digest) {
        return new Found(ModelFiles.open(setup, model, revision, digest), Workers.of(setup.threads()));
    }

    private record Found(ModelFiles files, Workers workers) implements Model {
        @Override
        public Optional<Object> json(String file) {
            return files.extra(file);
        }

        @Override
        public Optional<ChatTemplate> chatTemplate() {
            return JinjaTemplate.of(files);
        }

        @Override
        public int lastLayer() {
            return Architecture.of(files, false).depth();
        }

        @Override
        public Encoder encoder(int layer, boolean int8) {
            Architecture architecture = Architecture.of(files, false);
            if (layer < 0 || layer > architecture.depth()) {
                throw new UsageException("layer=" + layer + " is out of range; " + files.name() + " has layers 0 to "
                        + architecture.depth() + ".");
            }
            return new SharedEncoder(files, architecture, layer, int8, workers);
        }

        @Override
        public CausalModel causalModel() {
            return new SharedCausalModel(files, workers);
        }

        @Override
        public List<String> labels() {
            return Classifying.ofClassifier(files).labels();
        }

        @Override
        public Classifier classifier() {
            return new SharedClassifier(files, Classifying.ofClassifier(files), workers);
        }
    }
}
