package dev.assay.api;

/** The service behind {@link Model#find}, which is what a metric calls. {@code assay-models} provides it. */
public interface ModelProvider {
    /** Does what {@link Model#find} describes. */
    Model find(Setup setup, Option<String> model, Option<String> revision, Option<String> digest);
}
