package dev.assay.testkit;

import dev.assay.api.Descriptor;
import dev.assay.api.Option;
import dev.assay.api.Progress;
import dev.assay.api.Setup;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** A set of options as text, and the signature that they lead to. */
final class GivenSetup implements Setup {
    private final Descriptor descriptor;
    private final Map<String, String> given;
    private final Map<String, String> values;
    private final Map<String, String> secrets;
    private final Map<String, String> secretsRead = new ConcurrentHashMap<>();

    GivenSetup(Descriptor descriptor, Map<String, String> given, Map<String, String> secrets) {
        this.secrets = secrets;
        this.descriptor = descriptor;
        this.given = given;
        this.values = new HashMap<>(given);
        if (!descriptor.options().stream().map(Option::name).toList().containsAll(given.keySet())) {
            throw new AssertionError(descriptor.id() + " does not declare all of the options " + given.keySet());
        }
    }

    Map<String, String> signature() {
        Map<String, String> signature = new LinkedHashMap<>();
        for (Option<?> option : descriptor.options()) {
            written(option).filter(text -> option.inSignature()).ifPresent(text -> signature.put(option.name(), text));
        }
        return signature;
    }

    /** Returns the secrets that the metric asked for and got, by variable. */
    Map<String, String> secretsRead() {
        return secretsRead;
    }

    @Override
    public <T> Optional<T> find(Option<T> option) {
        String value = values.get(declaredName(option));
        return value == null ? option.defaultValue() : Optional.of(option.parse(value));
    }

    @Override
    public boolean isGiven(Option<?> option) {
        return given.containsKey(declaredName(option));
    }

    @Override
    public <T> T resolve(Option<T> option, T value) {
        values.put(declaredName(option), option.format(value));
        return value;
    }

    @Override
    public int threads() {
        return 2;
    }

    @Override
    public void checkModel(String model) {}

    @Override
    public Optional<String> secret(String variable) {
        Optional<String> secret = Optional.ofNullable(secrets.get(variable)).or(() -> Setup.super.secret(variable));
        secret.ifPresent(value -> secretsRead.put(variable, value));
        return secret;
    }

    @Override
    public Progress progress() {
        return Progress.NONE;
    }

    private <T> Optional<String> written(Option<T> option) {
        return find(option).map(option::format);
    }

    private String declaredName(Option<?> option) {
        if (!descriptor.options().contains(option)) {
            throw new AssertionError("the option " + option.name() + " is read and is not in the descriptor");
        }
        return option.name();
    }
}
