package dev.assay.internal.samples;

import dev.assay.api.Descriptor;
import dev.assay.api.Field;
import dev.assay.api.Option;
import dev.assay.api.UsageException;
import dev.assay.internal.fields.BoundRow;
import dev.assay.internal.fields.ColumnNames;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A right-or-wrong metric under the {@code samples} option: what it reads, and whether the option suits it. */
public final class SampledMetric {
    /** What a question's samples must share, if the metric reads it. */
    private static final Set<String> GOLD = Set.of(ColumnNames.REFERENCES, ColumnNames.RELEVANT, "expected_tool_calls");

    /** Where a harness's log has the gold, for a metric that reads none. */
    private static final List<String> LOGGED_GOLD = List.of("target", "reference");

    final Descriptor own;
    final Reduction reduction;

    /** The field that may hold a list of samples: the prediction, or the column that {@code value} reads. */
    final @Nullable Field<?> sampled;

    private final List<String> goldFields;

    public SampledMetric(Descriptor own, Reduction reduction) {
        List<Field<?>> fields = new ArrayList<>(own.requiredFields());
        fields.addAll(own.optionalFields());
        List<String> gold =
                fields.stream().map(Field::name).filter(GOLD::contains).toList();
        this.own = own;
        this.reduction = reduction;
        this.sampled = fields.stream()
                .filter(field ->
                        field.name().equals(ColumnNames.PREDICTION) || own.id().equals("value"))
                .findFirst()
                .orElse(null);
        this.goldFields = gold.isEmpty() ? LOGGED_GOLD : gold;
        requireSuitable();
    }

    /** Returns the descriptor that the engine goes by. A list is no prediction, so each sample is checked later. */
    public Descriptor descriptor() {
        Descriptor.Builder builder = Descriptor.builder(own.apiLevel(), own.id(), own.summary())
                .key(own.key())
                .rev(own.rev())
                .options(own.options().toArray(Option<?>[]::new))
                .reads(own.optionalFields().toArray(Field<?>[]::new));
        for (Field<?> field : own.requiredFields()) {
            if (field.equals(sampled)) {
                builder.reads(field);
            } else {
                builder.requires(field);
            }
        }
        return builder.build();
    }

    /** Returns a hash of a row's references. Partial results hold these, so it must never change. */
    long goldOf(BoundRow row) {
        long hash = 0;
        for (String field : goldFields) {
            boolean read = field.equals(ColumnNames.REFERENCES) && row.referencesRead() > 0;
            hash = 31 * hash + hashOf(read ? new HashSet<>(row.referencesUsed()) : row.copyOf(field));
        }
        return hash;
    }

    /** The order of a set's items, or of an object's members, makes no difference. */
    private static long hashOf(@Nullable Object value) {
        long hash = 0;
        if (value instanceof Map<?, ?> object) {
            for (Map.Entry<?, ?> member : object.entrySet()) {
                hash += (hashOf(member.getKey()) | 1) * hashOf(member.getValue());
            }
        } else if (value instanceof Collection<?> items) {
            for (Object item : items) {
                hash = (items instanceof Set ? hash : 31 * hash) + hashOf(item);
            }
        } else {
            // FNV-1a.
            String text = String.valueOf(value).strip();
            hash = 0xcbf29ce484222325L;
            for (int i = 0; i < text.length(); i++) {
                hash = (hash ^ text.charAt(i)) * 0x100000001b3L;
            }
        }
        return hash;
    }

    private void requireSuitable() {
        if (!own.higherIsBetter() || (Double.isFinite(own.max()) && own.max() != 1)) {
            throw new UsageException(
                    "samples=" + reduction + " needs a metric that scores each row 1 for right or 0 for"
                            + " wrong, such as exact_match or math. Without samples=, rows that share an id are resampled together.");
        }
        Set<String> required = own.requiredFields().stream().map(Field::name).collect(Collectors.toSet());
        if (reduction.voters() > 0 && !required.equals(Set.of(ColumnNames.PREDICTION, ColumnNames.REFERENCES))) {
            throw new UsageException(
                    "samples=" + reduction + " needs a metric that compares a prediction with a reference"
                            + " and nothing else, to tell which answers are equal. Use one such as exact_match or math, or pass@K.");
        }
    }
}
