package dev.assay.internal.spec;

import dev.assay.api.AssayException;
import dev.assay.api.Descriptor;
import dev.assay.api.Option;
import dev.assay.api.Progress;
import dev.assay.api.Secrets;
import dev.assay.api.Setup;
import dev.assay.api.TokenizerProvider;
import dev.assay.api.UsageException;
import dev.assay.internal.fields.Nearest;
import dev.assay.internal.samples.Reduction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One spec's options, checked against the metric's declarations. */
final class ParsedSetup implements Setup {
    private final Installed installed;
    private final Host host;
    private final List<TokenizerProvider> pluginTokenizers;
    private final Map<String, String> given = new HashMap<>();

    /** Values by name, as the signature writes them. */
    private final Map<String, String> values = new HashMap<>();

    private @Nullable String alias;
    private @Nullable Reduction reduction;
    private @Nullable Installed described;
    private volatile boolean askedForModel;

    ParsedSetup(Installed installed, Map<String, String> options, Host host, List<TokenizerProvider> pluginTokenizers) {
        this.installed = installed;
        this.pluginTokenizers = pluginTokenizers;
        this.host = host;
        for (Map.Entry<String, String> option : options.entrySet()) {
            switch (option.getKey()) {
                case "as" -> alias = option.getValue();
                case "rev" -> checkRev(option.getValue());
                default -> give(option.getKey(), option.getValue());
            }
        }
        if (options.containsKey("rev")) {
            addedLater().forEach(given::putIfAbsent);
        }
        values.putAll(given);
    }

    /** Returns a fresh setup of the same spec, with values for some options that it left out. */
    ParsedSetup with(Map<String, String> settled) {
        ParsedSetup copy = new ParsedSetup(installed, given, host, pluginTokenizers);
        copy.alias = alias;
        copy.reduction = reduction;
        settled.forEach((name, value) -> copy.values.putIfAbsent(name, canonical(declared(name), value)));
        return copy;
    }

    /** Returns the values in a signature that this spec, by leaving their options out, may have led to. */
    Map<String, String> defaultsIn(Spec signature) {
        Map<String, String> stored = addedLater();
        stored.putAll(signature.options());
        Map<String, String> found = new HashMap<>();
        for (Option<?> option : installed.descriptor().options()) {
            String value = stored.get(option.name());
            if (value != null && !value.equals(written(option)) && !isGiven(option) && isOtherDefault(option, value)) {
                found.put(option.name(), value);
            }
        }
        return found;
    }

    /** Returns the metric as it describes itself with these options. */
    Installed installed() {
        if (described == null) {
            try {
                described = new Installed(installed.metric(), installed.metric().describe(this), installed.origin());
            } catch (AssayException e) {
                throw e;
            } catch (RuntimeException | LinkageError | AssertionError e) {
                throw installed.failure("to describe itself", e);
            }
        }
        return described;
    }

    boolean askedForModel() {
        return askedForModel;
    }

    String key() {
        return alias != null ? alias : ownKey();
    }

    /** A metric's own key may hold any character, and a stored signature repeats it after {@code as}. */
    void checkKey() {
        if (alias != null && !alias.equals(ownKey())) {
            checkAlias(alias);
        } else if (key().equals("row") || key().equals("id")) {
            throw new UsageException("each row's scores already have a column \"" + key() + "\". Add as=NAME.");
        }
    }

    private String ownKey() {
        return installed().descriptor().key()
                + (given.containsKey("k") ? "@" + given.get("k") : "")
                + (reduction == null ? "" : "/" + reduction);
    }

    /** Returns how samples become a question's score, or null if each row is scored by itself. */
    @Nullable
    Reduction reduction() {
        return reduction;
    }

    String signature(boolean withSamples) {
        Descriptor descriptor = installed.descriptor();
        Map<String, String> options = new LinkedHashMap<>();
        for (Option<?> option : descriptor.options()) {
            String value = written(option);
            if (value != null && option.inSignature() && !value.equals(beforeAdded(option))) {
                options.put(option.name(), Secrets.hide(value));
            }
        }
        if (withSamples && reduction != null) {
            options.put(Reduction.OPTION, reduction.toString());
        }
        options.put("rev", Integer.toString(descriptor.rev()));
        return new Spec(descriptor.id(), options).text();
    }

    @Override
    public <T> Optional<T> find(Option<T> option) {
        String value = values.get(requireDeclared(option));
        return value == null ? option.defaultValue() : Optional.of(option.parse(value));
    }

    @Override
    public boolean isGiven(Option<?> option) {
        return given.containsKey(requireDeclared(option));
    }

    @Override
    public <T> T resolve(Option<T> option, T value) {
        values.put(requireDeclared(option), option.format(value));
        return value;
    }

    @Override
    public int threads() {
        return host.threads();
    }

    @Override
    public void checkModel(String model) {
        askedForModel = true;
        host.modelCheck().accept(model);
    }

    @Override
    public boolean servesOthers() {
        return host.servesOthers();
    }

    @Override
    public List<TokenizerProvider> tokenizers() {
        List<TokenizerProvider> all = new ArrayList<>(Setup.super.tokenizers());
        all.addAll(pluginTokenizers);
        return all;
    }

    @Override
    public Progress progress() {
        return host.progress();
    }

    /** The engine takes the option "samples", unless the metric declares one of that name. */
    private void give(String name, String value) {
        if (name.equals(Reduction.OPTION) && !installed.hasOption(name)) {
            reduction = Reduction.parse(value);
        } else {
            given.put(name, canonical(declared(name), value));
        }
    }

    /** An option that the descriptor lacks would affect the score and be missing from the signature. */
    private String requireDeclared(Option<?> option) {
        if (!installed.descriptor().options().contains(option)) {
            throw new IllegalArgumentException("the option " + option.name() + " is not in the descriptor");
        }
        return option.name();
    }

    private <T> @Nullable String written(Option<T> option) {
        String value = values.get(option.name());
        Optional<T> fallback = option.defaultValue();
        return value == null && fallback.isPresent() ? option.format(fallback.get()) : value;
    }

    /** Returns, by name, what a signature means by leaving out an option that the metric once lacked. */
    private Map<String, String> addedLater() {
        Map<String, String> implied = new HashMap<>();
        for (Option<?> option : installed.descriptor().options()) {
            String value = beforeAdded(option);
            if (value != null) {
                implied.put(option.name(), value);
            }
        }
        return implied;
    }

    private static <T> @Nullable String beforeAdded(Option<T> option) {
        Optional<T> value = option.valueBeforeAdded();
        return value.isPresent() ? option.format(value.get()) : null;
    }

    private static <T> boolean isOtherDefault(Option<T> option, String value) {
        return option.otherDefaults().stream().map(option::format).anyMatch(value::equals);
    }

    private static <T> String canonical(Option<T> option, String text) {
        return option.format(option.parse(text));
    }

    private Option<?> declared(String name) {
        List<String> names = new ArrayList<>();
        for (Option<?> option : installed.descriptor().options()) {
            if (option.name().equals(name)) {
                return option;
            }
            names.add(option.name());
        }
        throw new UsageException("there is no option \"" + name + "\"."
                + Nearest.suggestion(
                        name,
                        Stream.concat(names.stream(), Stream.of(Reduction.OPTION))
                                .toList())
                + (names.isEmpty() ? " This metric has none." : " The options are: " + String.join(", ", names) + "."));
    }

    private void checkRev(String rev) {
        int installedRev = installed.descriptor().rev();
        if (!rev.equals(Integer.toString(installedRev))) {
            throw new UsageException(
                    "the signature has rev=" + rev + ", but rev " + installedRev
                            + " is installed, and their scores differ. Use the release that wrote it, or drop rev= and score everything again.");
        }
    }

    private static void checkAlias(String alias) {
        boolean valid = !alias.isEmpty() && !alias.equals("row") && !alias.equals("id");
        for (int i = 0; i < alias.length(); i++) {
            valid &= Character.isLetterOrDigit(alias.charAt(i)) || (i > 0 && "_-+@.".indexOf(alias.charAt(i)) >= 0);
        }
        if (!valid) {
            throw new UsageException("as=" + alias
                    + " is not a usable name. Use letters, digits and _ - + @ . and neither \"row\" nor \"id\".");
        }
    }
}
