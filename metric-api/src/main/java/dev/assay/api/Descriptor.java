package dev.assay.api;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What the engine and its users know of a metric before it is opened. */
public final class Descriptor {
    private final int apiLevel;
    private final String id;
    private final String key;
    private final String summary;
    private final int rev;
    private final List<Field<?>> requiredFields;
    private final List<Field<?>> optionalFields;
    private final List<Option<?>> options;
    private final double min;
    private final double max;
    private final boolean higherIsBetter;

    private Descriptor(Builder builder) {
        apiLevel = builder.apiLevel;
        id = builder.id;
        key = builder.key;
        summary = builder.summary;
        rev = builder.rev;
        requiredFields = List.copyOf(builder.requiredFields);
        optionalFields = List.copyOf(builder.optionalFields);
        options = List.copyOf(builder.options.values());
        min = builder.min;
        max = builder.max;
        higherIsBetter = builder.higherIsBetter;
    }

    /**
     * Starts a descriptor with rev 1, a range of 0 to 1, and higher scores better.
     *
     * @param apiLevel always {@link Metric#API_LEVEL}
     * @param id a letter, then letters, digits or underscores
     * @param summary one line for {@code assay metrics}
     */
    public static Builder builder(int apiLevel, String id, String summary) {
        return new Builder(apiLevel, Names.require(id, "metric id"), summary);
    }

    /** Returns the API level that the metric was compiled against. */
    public int apiLevel() {
        return apiLevel;
    }

    /** Returns the name that specs use, in any letter case. */
    public String id() {
        return id;
    }

    /** Returns the name that a report gives the score, unless the spec has {@code as}. It is the id by default. */
    public String key() {
        return key;
    }

    /** Returns one line that says what is measured. */
    public String summary() {
        return summary;
    }

    /** Returns the revision of the metric's scores, which ends its signature. */
    public int rev() {
        return rev;
    }

    /** Returns the fields without which a row is bad. */
    public List<Field<?>> requiredFields() {
        return requiredFields;
    }

    /** Returns the fields that are read only from some rows, or under some options. */
    public List<Field<?>> optionalFields() {
        return optionalFields;
    }

    /** Returns the options, in the order of the signature. */
    public List<Option<?>> options() {
        return options;
    }

    /** Returns the lowest possible score. */
    public double min() {
        return min;
    }

    /** Returns the highest possible score, which may be infinite. */
    public double max() {
        return max;
    }

    /** Returns whether a higher score is the better one. */
    public boolean higherIsBetter() {
        return higherIsBetter;
    }

    /** Collects the parts of a {@link Descriptor}. */
    public static final class Builder {
        private final int apiLevel;
        private final String id;
        private final String summary;
        private final List<Field<?>> requiredFields = new ArrayList<>();
        private final List<Field<?>> optionalFields = new ArrayList<>();
        private final Map<String, Option<?>> options = new LinkedHashMap<>();
        private String key;
        private int rev = 1;
        private double min = 0;
        private double max = 1;
        private boolean higherIsBetter = true;

        private Builder(int apiLevel, String id, String summary) {
            this.apiLevel = apiLevel;
            this.id = id;
            this.key = id;
            this.summary = summary;
        }

        /** Sets the name that a report gives the score. See {@link Metric#describe(Setup)}. */
        public Builder key(String key) {
            this.key = key;
            return this;
        }

        /** Sets the revision. Raise it whenever the same rows and options come to give another score. */
        public Builder rev(int rev) {
            this.rev = rev;
            return this;
        }

        /** Adds fields that every row must have. The engine checks them before the scorer sees the row. */
        public Builder requires(Field<?>... fields) {
            Collections.addAll(requiredFields, fields);
            return this;
        }

        /** Adds fields that are read only from some rows, or under some options. */
        public Builder reads(Field<?>... fields) {
            Collections.addAll(optionalFields, fields);
            return this;
        }

        /** Adds options. */
        public Builder options(Option<?>... added) {
            for (Option<?> option : added) {
                if (options.put(option.name(), option) != null) {
                    throw new IllegalArgumentException(id + " declares the option " + option.name() + " twice");
                }
            }
            return this;
        }

        /** Sets the range of the score. Either end may be infinite. */
        public Builder range(double min, double max) {
            if (!(min < max)) {
                throw new IllegalArgumentException(id + " declares an empty range");
            }
            this.min = min;
            this.max = max;
            return this;
        }

        /** Says that a lower score is the better one. */
        public Builder lowerIsBetter() {
            higherIsBetter = false;
            return this;
        }

        /** Returns the descriptor. */
        public Descriptor build() {
            return new Descriptor(this);
        }
    }
}
