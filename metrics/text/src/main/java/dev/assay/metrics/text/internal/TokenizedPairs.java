package dev.assay.metrics.text.internal;

import dev.assay.api.BadRowException;
import dev.assay.api.Batch;
import dev.assay.api.Derivation;
import dev.assay.api.Field;
import dev.assay.api.Row;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;

/** Candidates and references, each tokenised once, with ids from one vocabulary. */
public final class TokenizedPairs {
    public final TokenizedText[] candidates;
    public final TokenizedText[] references;
    final int vocabularySize;

    public TokenizedPairs(Derivation<TokenizedRow[]> tokenizer, List<String> candidates, List<String> references) {
        List<String> texts = new ArrayList<>(candidates);
        texts.addAll(references);
        TokenizedRow all = tokenizer.from(new OneRow(texts))[0];
        this.candidates = Arrays.copyOf(all.references, candidates.size());
        this.references = Arrays.copyOfRange(all.references, candidates.size(), texts.size());
        this.vocabularySize = all.vocabularySize;
    }

    /** Returns a candidate as the prediction of a row that has all the references. */
    public TokenizedRow row(int candidate) {
        return new TokenizedRow(candidates[candidate], references, vocabularySize);
    }

    /** The texts of one row share a vocabulary, so all of them go in as one row's references. */
    private record OneRow(List<String> references) implements Batch, Row {
        @Override
        public String prediction() {
            return "";
        }

        @Override
        public boolean has(Field<?> field) {
            return false;
        }

        @Override
        public <T> T get(Field<T> field) {
            throw new BadRowException("a pair has only its two texts.");
        }

        @Override
        public int size() {
            return 1;
        }

        @Override
        public Row row(int index) {
            return this;
        }

        @Override
        public <T> T derive(Derivation<T> derivation) {
            return derivation.from(this);
        }

        @Override
        public <T> T scratch(Class<T> type, Supplier<T> create) {
            return create.get();
        }
    }
}
