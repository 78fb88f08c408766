package dev.assay.internal.fields;

import dev.assay.api.BadRowException;
import dev.assay.api.Field;
import dev.assay.api.Message;
import dev.assay.api.Row;
import dev.assay.api.Utf8;
import dev.assay.api.Utf8Text;
import dev.assay.api.Whitespace;
import dev.assay.internal.extract.Extraction;
import dev.assay.spi.format.RawRow;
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
    private @Nullable Utf8Text prediction;
    private @Nullable List<Utf8Text> references;
    private @Nullable List<String> referenceStrings;
    private boolean leftOutReasoning;
    private boolean lostPrediction;
    private boolean lostReference;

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
        return label(decoded(fields.require(raw, field, Field.Kind.TEXT)), field);
    }

    /** Returns the different texts that a field gives the row: one, or those of a list of tags. */
    public List<String> labels(String field) {
        Object value = decoded(fields.require(raw, field, Field.Kind.TEXT));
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
        return references == null ? List.of() : references();
    }

    /** Returns how many references a metric has read, which is 0 if none asked. */
    public int referencesRead() {
        return references == null ? 0 : references.size();
    }

    /** Returns whether a metric has read the prediction, and it was blank. */
    public boolean usedBlankPrediction() {
        return prediction != null && prediction.size() == 0 && !lostPrediction;
    }

    /** Returns the prediction if a metric has read it. */
    public @Nullable String predictionRead() {
        return prediction == null ? null : prediction.toString();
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
        return prediction != null
                && references != null
                && given.referencesUtf8().contains(given.predictionUtf8());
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
        return references != null && references.get(0).size() == 0;
    }

    /** Returns whether a metric has read both sides, and one writes as a letter and a mark what the other has as one. */
    public boolean usedUnlikeAccents() {
        return prediction != null && references != null && Accents.differ(prediction, references);
    }

    /** Reads a field, so that a fault in it shows now, but makes no string that may not be wanted. */
    public void check(Field<?> field) {
        if (isPrediction(field)) {
            predictionUtf8();
        } else if (isReferences(field)) {
            referencesUtf8();
        } else {
            get(field);
        }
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
        if (isPrediction(field)) {
            return (T) prediction();
        }
        if (isReferences(field)) {
            return (T) references();
        }
        Object value = decoded(require(field));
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
        return predictionUtf8().toString();
    }

    @Override
    public List<String> references() {
        if (referenceStrings == null) {
            referenceStrings = Values.strings(referencesUtf8());
        }
        return referenceStrings;
    }

    @Override
    public Utf8Text predictionUtf8() {
        return prediction == null ? readPrediction() : prediction;
    }

    @Override
    public List<Utf8Text> referencesUtf8() {
        return references == null ? readReferences() : references;
    }

    private Utf8Text readPrediction() {
        Utf8Text answer = Values.prediction(require(Field.PREDICTION));
        boolean tagged = Tags.mayBeIn(answer);
        if (tagged || !extraction.prediction().isEmpty()) {
            String given = answer.toString();
            String kept = tagged ? extraction.withoutReasoning(given, this::referencesAsText) : given;
            leftOutReasoning = kept.length() < given.length();
            kept = extraction.prediction().apply(kept);
            lostPrediction = kept.isEmpty() && !given.isEmpty();
            answer = kept.equals(given) ? answer : Utf8Text.of(kept);
        }
        refuseListsOfLetters(answer, references);
        prediction = answer;
        return answer;
    }

    private List<Utf8Text> readReferences() {
        List<Utf8Text> texts = Values.references(require(Field.REFERENCES));
        if (extraction.changesReferences()) {
            Extraction.References found = extraction.ofReferences(Values.strings(texts));
            lostReference = found.missed();
            texts = found.texts().stream().map(Utf8Text::of).toList();
        }
        refuseListsOfLetters(prediction, texts);
        references = texts;
        return texts;
    }

    private void refuseListsOfLetters(@Nullable Utf8Text predicted, @Nullable List<Utf8Text> expected) {
        if (predicted != null
                && expected != null
                && expected.size() > 1
                && expected.get(0).size() < Utf8.WIDEST) {
            extraction.refuseListsOfLetters(predicted.toString(), Values.strings(expected));
        }
    }

    private static boolean isPrediction(Field<?> field) {
        return field.kind() == Field.Kind.TEXT && field.name().equals(ColumnNames.PREDICTION);
    }

    private static boolean isReferences(Field<?> field) {
        return field.kind() == Field.Kind.TEXTS && field.name().equals(ColumnNames.REFERENCES);
    }

    private static Object decoded(Object value) {
        return Objects.requireNonNull(RawRow.decoded(value));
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
        return Whitespace.strip(value.toString());
    }

    private Object require(Field<?> field) {
        return field.name().equals(sampledField) ? sample : fields.require(raw, field.name(), field.kind());
    }
}
