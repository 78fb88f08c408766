package dev.assay.internal.sums;

import dev.assay.internal.json.Stored;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The sums of the corpus or of one group, with a sample of its rows if there will be resampling. */
public final class Subtotal {
    private final ExactSums sums;
    private final @Nullable Sample sample;
    private long rows;

    public Subtotal(int width, @Nullable Sample sample) {
        this.sums = new ExactSums(width);
        this.sample = sample;
    }

    public void add(long row, double[] values, int from) {
        rows++;
        sums.add(values, from);
        if (sample != null) {
            sample.add(row, values, from);
        }
    }

    public long rows() {
        return rows;
    }

    public double[] sums() {
        return sums.toDoubles();
    }

    /** Returns the units to resample, of which there are none if no sample was kept. */
    public List<double[]> units() {
        return sample == null ? List.of() : sample.units();
    }

    public Map<String, Object> store() {
        Map<String, Object> stored = new LinkedHashMap<>();
        stored.put("rows", rows);
        stored.put("sums", sums.encode());
        if (sample != null) {
            stored.put("sample", sample.store());
        }
        return stored;
    }

    public void merge(Stored stored) {
        rows += stored.count("rows");
        sums.add(ExactSums.decode(stored.text("sums"), sums.width()));
        if (sample != null) {
            sample.merge(stored.object("sample"));
        }
    }
}
