package dev.assay.api;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;

/** A spec's options, and the means of the run, as given to {@link Metric#open}. */
public interface Setup {
    /** Returns an option's value: as resolved, else as given, else its default, else nothing. */
    <T> Optional<T> find(Option<T> option);

    /**
     * Returns the value of an option that must have one.
     *
     * @throws UsageException if it has none
     */
    default <T> T get(Option<T> option) {
        Optional<T> value = find(option);
        if (value.isEmpty()) {
            throw new UsageException("add the option " + option.name() + " (" + option.accepts() + ").");
        }
        return value.get();
    }

    /** Returns whether the spec itself names the option. */
    boolean isGiven(Option<?> option);

    /**
     * Sets the value that the signature records: a default that depends on another option, say, or the commit that a
     * model's name led to.
     *
     * @return the same value
     */
    <T> T resolve(Option<T> option, T value);

    /** Returns how many threads the whole run may keep busy. */
    int threads();

    /**
     * Must be called with a model's name or path before anything is read from it. A server allows only listed models.
     *
     * @throws UsageException if this run may not load it
     */
    void checkModel(String model);

    /**
     * Returns whether the spec comes from someone else's request, as on a server or on Lambda. If so, no option may choose
     * an address, a file or a paid model that the operator has not listed.
     */
    default boolean servesOthers() {
        return false;
    }

    /**
     * Returns a secret from an environment variable, trimmed, unless that is unset or blank. From then on Assay
     * {@linkplain Secrets#hide hides} it in errors, warnings, signatures and rows' texts.
     */
    default Optional<String> secret(String variable) {
        return Secrets.keep(System.getenv(variable));
    }

    /** Returns where long work, such as a download, reports how far it is. */
    Progress progress();

    /** Returns the installed tokenisers. Under the engine, that includes those in plugin folders. */
    default List<TokenizerProvider> tokenizers() {
        List<TokenizerProvider> found = new ArrayList<>();
        ServiceLoader.load(TokenizerProvider.class, TokenizerProvider.class.getClassLoader())
                .forEach(found::add);
        return found;
    }

    /** Returns one of Assay's services, such as the {@link ModelProvider}, if this build has it. */
    default <T> Optional<T> service(Class<T> type) {
        return Services.find(type);
    }
}
