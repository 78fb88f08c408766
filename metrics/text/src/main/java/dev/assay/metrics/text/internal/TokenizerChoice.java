package dev.assay.metrics.text.internal;

import dev.assay.api.EnvironmentException;
import dev.assay.api.Option;
import dev.assay.api.Segmenter;
import dev.assay.api.Setup;
import dev.assay.api.TokenizerProvider;
import dev.assay.api.UsageException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** A metric's {@code tokenize} option: one of its own scanners, or any tokeniser that is installed. */
public final class TokenizerChoice {
    public static final Option<String> MODEL = Option.text("spm_model", "the model file, for tokenize=spm");
    public static final Option<String> DATA =
            Option.text("tokenizer_data", "the tokeniser's dictionary or model, as a signature pins it");

    public final Option<String> option;
    private final Map<String, Scanner> builtIn = new LinkedHashMap<>();

    /** Takes the metric's own scanners with their names, the default first. */
    public TokenizerChoice(String description, List<String> names, List<Scanner> scanners) {
        this(description, names, scanners, List.of());
    }

    /** {@code byScript} are the tokenisers that the metric may choose by itself. */
    public TokenizerChoice(String description, List<String> names, List<Scanner> scanners, List<String> byScript) {
        for (int i = 0; i < names.size(); i++) {
            builtIn.put(names.get(i), scanners.get(i));
        }
        String accepts = String.join("|", names) + "|ko-mecab|ja-mecab|spm, or a plugin's";
        option = Option.of("tokenize", description, accepts, TokenizerChoice::lowerCase, Object::toString)
                .withDefault(names.get(0))
                .withOtherDefaults(byScript);
    }

    /** Returns the scanner that a spec asks for, and pins its data in the signature. */
    public Scanner open(Setup setup, SegmenterScanner.Use use) {
        String name = setup.get(option);
        Scanner own = builtIn.get(name);
        if (own != null) {
            for (Option<String> unused : List.of(MODEL, DATA)) {
                if (setup.isGiven(unused)) {
                    throw new UsageException(unused.name() + " has no effect with tokenize=" + name
                            + ". Drop it, or name the tokeniser that it is for.");
                }
            }
            return own;
        }
        TokenizerProvider provider = find(name, setup);
        Optional<String> model = setup.find(MODEL);
        Segmenter segmenter = model.isPresent() ? provider.open(allowedPath(model.get(), setup)) : provider.open();
        if (setup.isGiven(DATA) && !setup.get(DATA).equals(segmenter.data())) {
            throw new UsageException(
                    "the signature has tokenizer_data=" + setup.get(DATA) + ", but " + name + " has " + segmenter.data()
                            + " here, so the scores may differ. Use the same data, or drop tokenizer_data= and score everything again.");
        }
        setup.resolve(DATA, segmenter.data());
        return new SegmenterScanner(name, segmenter, use);
    }

    private TokenizerProvider find(String name, Setup setup) {
        Map<String, TokenizerProvider> installed = new TreeMap<>();
        for (TokenizerProvider provider : setup.tokenizers()) {
            TokenizerProvider earlier = installed.put(lowerCase(provider.name()), provider);
            if (earlier != null && name.equals(lowerCase(provider.name()))) {
                throw new EnvironmentException("two jars provide the tokeniser " + name + " (" + earlier + " and "
                        + provider + "). Remove one of them.");
            }
        }
        TokenizerProvider found = installed.get(name);
        if (found == null) {
            List<String> names = new ArrayList<>(builtIn.keySet());
            names.addAll(installed.keySet());
            throw new UsageException(
                    "tokenize=" + name + " is not valid; tokenize takes " + String.join("|", names) + ".");
        }
        return found;
    }

    private static Path allowedPath(String model, Setup setup) {
        setup.checkModel(model);
        try {
            return Path.of(model);
        } catch (InvalidPathException e) {
            throw new UsageException("spm_model=" + model + " is not a path.");
        }
    }

    private static String lowerCase(String name) {
        return name.toLowerCase(Locale.ROOT);
    }
}
