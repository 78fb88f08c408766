package dev.assay.internal.spec;

import java.util.List;
import java.util.function.Consumer;

/** Closes several things, so that one failure leaves none of the others open. */
public final class Closing {
    private Closing() {}

    /** Throws the first failure, once all are closed. */
    public static <T> void all(List<T> things, Consumer<T> close) {
        RuntimeException failure = null;
        for (T thing : things) {
            try {
                close.accept(thing);
            } catch (RuntimeException e) {
                if (failure == null) {
                    failure = e;
                } else {
                    failure.addSuppressed(e);
                }
            }
        }
        if (failure != null) {
            throw failure;
        }
    }
}
