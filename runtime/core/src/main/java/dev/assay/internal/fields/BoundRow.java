package dev.assay.internal.fields;

import dev.assay.api.BadRowException;
import dev.assay.api.Field;
import dev.assay.api.Message;
import dev.assay.api.Row;
import dev.assay.internal.extract.Extraction;
import dev.assay.spi.format.RawRow;
import dev.assay.spi.format.support.Blank;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A raw row as metrics see it. It belongs to the thread of its {@link ColumnFinder}. */
public final class BoundRow implements Row {
    private static final Field<Object> RANKING = Field.json(ColumnNames.RANKING);

    private final RawRow raw;
    private final ColumnFinder columns;
    private final Fields fields;
    private final long number;
    private final Extraction extraction;
    private @Nullable String prediction;
    private @Nullable List<String> references;
    private boolean leftOutReasoning;
    private boolean lostPrediction;
    private boolean lostReference;

    /** The {@link TextSigns} of all the texts that were read. */
    private int signs;

    // If this is one sample of a row's list: the field of that list, and this sample's item.
    private @Nullable String sampledField;
    private Object sample = "";

    public BoundRow(RawRow raw, ColumnFinder columns, long number) {
        this(raw, columns, number, Extraction.NONE);
    }

    public BoundRow(RawRow raw, ColumnFinder columns, long number, Extraction extraction) {
        this.extraction = extraction;
        this.raw = raw;
        this.columns = columns;
        this.fields = columns.fieldsOf(raw);
        this.number = number;
    }

    /** Returns the row's place in the whole input, counting from 1. */
    public long number() {
        return number;
    }

    public RawRow raw() {
        return raw;
    }

    /** Returns the id as the row has it, or null if there is none. */
    public @Nullable Object id() {
        return raw instanceof MatchedRow matched ? matched.id() : columns.id(raw);
    }

    /** Refuses a row without a column that the user named, even for a field that is optional. */
    public void requireChosen() {
        fields.requireChosen(raw);
    }

    /** Returns this row, but with a prediction or a ranking that is null taken as a question that was not answered. */
    public BoundRow withNullAsBlank() {
        boolean unanswered = isNull(Field.PREDICTION) || isNull(RANKING);
        return unanswered ? new BoundRow(MatchedRow.unanswered(raw, id()), columns, number, extraction) : this;
    }

    /** Returns a version of this row for each sample that a field lists, or null if it holds no such list. */
    public @Nullable List<BoundRow> samplesIn(Field<?> field) {
        List<?> items = SampleLists.in(fields.find(raw, field.name()), field, fields.isCell(raw, field.name()));
        if (items == null) {
            return null;
        }
        List<BoundRow> samples = new ArrayList<>(items.size());
        for (Object item : items) {
            BoundRow version = new BoundRow(raw, columns, number, extraction);
            version.sampledField = field.name();
            version.sample = item == null ? "" : item;
            samples.add(version);
        }
        return samples;
    }

    /** Takes on what was found in one of this row's samples, so that the row is warned of. */
    public void noteFindingsOf(BoundRow version) {
        leftOutReasoning |= version.leftOutReasoning;
        lostPrediction |= version.lostPrediction;
    }

    /** Returns the id that says which question the row is a sample of, or null if there is none. */
    public @Nullable Object questionId() {
        columns.refuseSampleId(raw);
        return id();
    }

    /** Returns the one text that a field gives the row, such as its system or its cluster. */
    public String label(String field) {
        return label(fields.require(raw, field, Field.Kind.TEXT), field);
    }

    /** Returns the different texts that a field gives the row: one, or those of a list of tags. */
    public List<String> labels(String field) {
        Object value = fields.require(raw, field, Field.Kind.TEXT);
        // A cell such as [0, 10] is more likely the name of a band than a list.
        if (value instanceof String text
                && fields.isCell(raw, field)
                && Literal.parse(text) instanceof List<?> items
                && items.stream().allMatch(String.class::isInstance)) {
            value = items;
        }
        return value instanceof List<?> tags
                ? tags.stream()
                        .filter(Objects::nonNull)
                        .map(tag -> label(tag, field))
                        .distinct()
                        .toList()
                : List.of(label(value, field));
    }

    /** Returns a column's value as the file has it, or null if the row has none. */
    public @Nullable Object copyOf(String column) {
        return fields.find(raw, column);
    }

    /** Returns the references that a metric has read, which are none if none asked. */
    public List<String> referencesUsed() {
        return references == null ? List.of() : references;
    }

    /** Returns how many references a metric has read, which is 0 if none asked. */
    public int referencesRead() {
        return references == null ? 0 : references.size();
    }

    /** Returns whether a metric has read the prediction, and it was blank. */
    public boolean usedBlankPrediction() {
        return prediction != null && prediction.isEmpty() && !lostPrediction;
    }

    /** Returns the prediction if a metric has read it. */
    public @Nullable String predictionRead() {
        return prediction;
    }

    /** Returns whether the rules found no answer in a prediction that was not blank. */
    public boolean lostPrediction() {
        return lostPrediction;
    }

    /** Returns whether the prediction had reasoning, which was left out by default. */
    public boolean leftOutReasoning() {
        return leftOutReasoning;
    }

    /** Returns whether the rules found no answer in some reference, which so stayed whole. */
    public boolean lostReference() {
        return lostReference;
    }

    public Extraction extraction() {
        return extraction;
    }

    /** Returns the row as it was before any rule. */
    public BoundRow asGiven() {
        return new BoundRow(raw, columns, number);
    }

    /** Returns whether a metric has read the references of both rows, and they differ. */
    public boolean usedOtherReferencesThan(BoundRow other) {
        return references != null && other.references != null && !references.equals(other.references);
    }

    /** Returns whether a metric has read both sides, and the file's prediction is one of its references. */
    public boolean copiesAReference() {
        BoundRow given = asGiven();
        return prediction != null && references != null && given.references().contains(given.prediction());
    }

    /** Returns whether two systems have the same prediction or, if no metric has read one, the same columns. */
    public boolean hasSameOutputAs(BoundRow other) {
        if (prediction != null && other.prediction != null) {
            return String.valueOf(copyOf(ColumnNames.PREDICTION))
                    .equals(String.valueOf(other.copyOf(ColumnNames.PREDICTION)));
        }
        boolean same = raw.names().equals(other.raw.names());
        for (int i = 0; same && i < raw.names().size(); i++) {
            same = String.valueOf(raw.value(i)).equals(String.valueOf(other.raw.value(i)));
        }
        return same;
    }

    /** Returns whether a metric has read the references, and all were blank. */
    public boolean usedBlankReferences() {
        return references != null && references.get(0).isEmpty();
    }

    /** Returns whether a metric has read both sides, and one writes as a letter and a mark what the other has as one. */
    public boolean usedUnlikeAccents() {
        if (prediction == null || references == null || (signs & TextSigns.MARK) == 0) {
            return false;
        }
        boolean apart = Accents.areApart(prediction, references);
        for (int i = 0; i < references.size() && !apart; i++) {
            apart = Accents.areApart(references.get(i), List.of(prediction));
        }
        return apart;
    }

    @Override
    public boolean has(Field<?> field) {
        return field.name().equals(sampledField) || fields.has(raw, field);
    }

    @Override
    public Map<String, Object> columns() {
        Map<String, Object> all = new LinkedHashMap<>();
        for (int i = 0; i < raw.names().size(); i++) {
            Object value = raw.value(i);
            if (value != null) {
                all.put(raw.names().get(i), value);
            }
        }
        return all;
    }

    @Override
    public boolean holdsSeveral(Field<?> field) {
        return fields.holdsSeveral(raw, field.name());
    }

    @Override
    public boolean isNull(Field<?> field) {
        return !has(field) && fields.hasColumn(raw, field.name());
    }

    @Override
    @SuppressWarnings("unchecked") // Field's factories tie each kind to its type.
    public <T> T get(Field<T> field) {
        if (field.kind() == Field.Kind.TEXT && field.name().equals(Field.PREDICTION.name())) {
            return (T) prediction();
        }
        if (field.kind() == Field.Kind.TEXTS && field.name().equals(Field.REFERENCES.name())) {
            return (T) references();
        }
        Object value = require(field);
        if (field.name().equals(ColumnNames.RANKING)) {
            refusePassagesAgainstAnswers();
        }
        if (field.kind() == Field.Kind.TEXT && field.name().equals(ColumnNames.PROMPT) && Chat.isChat(value)) {
            return (T) Chat.prompt(value, value.equals(fields.find(raw, ColumnNames.PREDICTION)));
        }
        return (T) Values.convert(value, field);
    }

    @Override
    public String prediction() {
        if (prediction == null) {
            String given = Values.prediction(require(Field.PREDICTION));
            String answer = mayHaveTag(given) ? extraction.withoutReasoning(given, this::referencesAsText) : given;
            leftOutReasoning = answer.length() < given.length();
            answer = extraction.prediction().apply(answer);
            lostPrediction = answer.isEmpty() && !given.isEmpty();
            if (references != null) {
                extraction.refuseListsOfLetters(answer, references);
            }
            prediction = answer;
        }
        return prediction;
    }

    @Override
    public List<String> references() {
        if (references == null) {
            List<String> given = Values.references(require(Field.REFERENCES));
            boolean mayBeJoined = false;
            for (int i = 0; i < given.size(); i++) {
                mayBeJoined |= mayHaveTag(given.get(i));
            }
            Extraction.References found = extraction.ofReferences(mayBeJoined ? Values.splitAnswers(given) : given);
            lostReference = found.missed();
            if (prediction != null) {
                extraction.refuseListsOfLetters(prediction, found.texts());
            }
            references = found.texts();
        }
        return references;
    }

    /** Also notes whether the text may have loose accents, which the same pass shows. */
    private boolean mayHaveTag(String text) {
        int found = TextSigns.in(text);
        signs |= found;
        return (found & TextSigns.TAG) != 0;
    }

    /** No metric may need the references, so a fault in them is not an error here. */
    private String referencesAsText() {
        try {
            return has(Field.REFERENCES) ? require(Field.REFERENCES).toString() : "";
        } catch (BadRowException e) {
            return "";
        }
    }

    /** A whole passage never equals a gold answer, so every system would score 0. */
    private void refusePassagesAgainstAnswers() {
        if (columns.ranksPassages(raw) && !fields.hasColumn(raw, ColumnNames.RELEVANT)) {
            throw new BadRowException(Message.of(
                    "the row has retrieved passages, but does not say which are relevant. Add \"reference_contexts\", or"
                            + " name a column of relevant passages or ids with ",
                    Message.setting("column", ColumnNames.RELEVANT, "NAME"),
                    "."));
        }
    }

    private static String label(Object value, String field) {
        if (value instanceof List || value instanceof Map) {
            throw new BadRowException(
                    "\"" + field + "\" holds a list or an object. Name a field that holds a text or a number.");
        }
        return Blank.strip(value.toString());
    }

    private Object require(Field<?> field) {
        return field.name().equals(sampledField) ? sample : fields.require(raw, field.name(), field.kind());
    }
}
