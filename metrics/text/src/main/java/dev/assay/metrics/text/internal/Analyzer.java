package dev.assay.metrics.text.internal;

import dev.assay.api.Batch;
import dev.assay.api.Derivation;
import dev.assay.api.Row;
import dev.assay.api.Utf8Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The whole way from text to terms. Metrics with equal analyzers share one tokenisation of a batch. */
public final class Analyzer implements Derivation<TokenizedRow[]> {
    private final Scanner scanner;
    private final boolean lowerCase;
    private final TermFilter filter;
    private final @Nullable Function<String, String> rewrite;

    public Analyzer(Scanner scanner, boolean lowerCase, TermFilter filter) {
        this(scanner, lowerCase, filter, null);
    }

    /** The rewrite is applied to each text first. It must be a constant, or have {@code equals}. */
    public Analyzer(Scanner scanner, boolean lowerCase, TermFilter filter, @Nullable Function<String, String> rewrite) {
        this.scanner = scanner;
        this.lowerCase = lowerCase;
        this.filter = filter;
        this.rewrite = rewrite;
    }

    @Override
    public TokenizedRow[] from(Batch rows) {
        Encoder encoder = rows.scratch(Encoders.class, Encoders::new).of(this);
        TokenizedRow[] tokenized = new TokenizedRow[rows.size()];
        for (int i = 0; i < tokenized.length; i++) {
            Row row = rows.row(i);
            tokenized[i] = encoder.encode(row.predictionUtf8(), row.referencesUtf8());
        }
        return tokenized;
    }

    /** Returns a text's terms as strings, in the positions that their ids have. */
    public List<String> terms(String text) {
        Tokens tokens = new Tokens();
        scan(Utf8Text.of(text), tokens);
        List<String> terms = new ArrayList<>();
        for (int i = 0; i < tokens.count(); i++) {
            String term = filter.apply(tokens.token(i));
            if (term != null) {
                terms.add(term);
            }
        }
        return terms;
    }

    void scan(Utf8Text original, Tokens tokens) {
        Utf8Text text = rewrite == null ? original : Utf8Text.of(rewrite.apply(original.toString()));
        if (lowerCase) {
            tokens.loadLowerCase(text);
        } else {
            tokens.load(text);
        }
        scanner.scan(tokens);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Analyzer that
                && scanner.equals(that.scanner)
                && lowerCase == that.lowerCase
                && filter == that.filter
                && Objects.equals(rewrite, that.rewrite);
    }

    @Override
    public int hashCode() {
        return Objects.hash(scanner, lowerCase, filter, rewrite);
    }

    private static final class Encoders {
        private final Map<Analyzer, Encoder> byAnalyzer = new HashMap<>();

        Encoder of(Analyzer analyzer) {
            return byAnalyzer.computeIfAbsent(analyzer, key -> new Encoder(key, key.filter));
        }
    }
}
