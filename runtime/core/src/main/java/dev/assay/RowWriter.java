package dev.assay;

import dev.assay.internal.results.Renderer;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;

/** Writes rows' scores to a stream. An evaluator that is given one directly formats whole batches on its own threads. */
final class RowWriter implements RowListener {
    final OutputStream out;
    final Renderer renderer;
    private boolean started;

    RowWriter(OutputStream out, Renderer renderer) {
        this.out = out;
        this.renderer = renderer;
    }

    @Override
    public void accept(RowScores row) {
        try {
            if (!started) {
                started = true;
                out.write(renderer.rowHeader(row.scored.columns()));
            }
            out.write(renderer.rowLines(List.of(row.scored)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
