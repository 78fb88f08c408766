package dev.assay.internal.samples;

import dev.assay.api.Batch;
import dev.assay.api.Row;
import java.util.List;

/** A batch as the engine makes it. */
public interface EngineBatch extends Batch {
    /** Returns a batch of other rows, for the same thread. */
    Batch over(List<? extends Row> rows);
}
