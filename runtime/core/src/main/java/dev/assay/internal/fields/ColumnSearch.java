package dev.assay.internal.fields;

import static dev.assay.internal.fields.ColumnNames.ANSWER;
import static dev.assay.internal.fields.ColumnNames.ID;
import static dev.assay.internal.fields.ColumnNames.PREDICTION;
import static dev.assay.internal.fields.ColumnNames.REFERENCES;

import dev.assay.spi.format.Header;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Finds each field's candidates among one set of columns: the user's choice, else its own name, else its aliases. */
final class ColumnSearch {
    private static final String OWN_STEM = "reference";

    final KeySet keys;
    private final Map<String, String> chosen;
    private final Side side;
    private final Map<String, List<Candidate>> found = new HashMap<>();

    ColumnSearch(List<String> names, Map<String, String> chosen, Side side) {
        this.side = side;
        this.keys = new KeySet(names);
        this.chosen = chosen;
    }

    List<Candidate> candidates(String field) {
        List<Candidate> candidates = found.get(field);
        if (candidates == null) {
            candidates = search(field, true);
            candidates = candidates.isEmpty() && !chosen.containsKey(field) ? lastResort(field) : candidates;

            found.put(field, candidates);
        }
        return candidates;
    }

    private List<Candidate> search(String field, boolean withAnswer) {
        String path = chosen.get(field);
        if (path != null) {
            return named(path);
        }
        if (field.equals(ID)) {
            return ids();
        }
        List<Candidate> own = field.equals(REFERENCES)
                ? ownReferences()
                : field.equals(PREDICTION) ? columns(keys.like(field), false) : named(field);
        if (!own.isEmpty()) {
            return own;
        }
        // Passages match only passages, so the ids of the results serve only where the judgments have ids too.
        if (field.equals(ColumnNames.RANKING)
                && !keys.like("retrieved_contexts").isEmpty()
                && judgesPassages()) {
            return alias(field, "retrieved_contexts");
        }
        List<Candidate> aliases = aliases(field);
        if (withAnswer && mayBeAnswer(field, aliases)) {
            aliases.addAll(
                    field.equals(REFERENCES) ? family(keys.like(ANSWER), ANSWER) : free(field, keys.like(ANSWER)));
        }
        return aliases;
    }

    /** Returns every column of ids, in order of preference. */
    private List<Candidate> ids() {
        List<Candidate> candidates = new ArrayList<>();
        for (String name : Ids.isBatchLine(keys) ? List.of(Ids.CUSTOM_ID) : Ids.NAMES) {
            candidates.addAll(name.equals(ID) ? named(ID) : alias(ID, name));
        }
        return candidates;
    }

    private boolean judgesPassages() {
        List<Candidate> relevant = candidates(ColumnNames.RELEVANT);
        return !relevant.isEmpty()
                && keys.like("reference_contexts")
                        .contains(relevant.get(0).first().column());
    }

    private List<Candidate> lastResort(String field) {
        for (String alias : ColumnNames.lastResorts(field)) {
            List<Candidate> candidates = alias(field, alias);
            if (!candidates.isEmpty()) {
                return candidates;
            }
        }
        if (field.equals(REFERENCES) && side != Side.PREDICTIONS) {
            // A speech manifest has the reference in "text". Elsewhere that is as likely the input.
            List<Candidate> gold = free(field, keys.like(keys.like("pred_text").isEmpty() ? "label" : "text"));
            if (!gold.isEmpty()) {
                return gold;
            }
        }
        return side != Side.BOTH && field.equals(side.textField()) ? free(field, loneText()) : List.of();
    }

    /** Returns the one column that a file has beside its ids, if its name is one for a text. */
    private List<Integer> loneText() {
        List<Integer> others = new ArrayList<>();
        for (int column = 0; column < keys.names.size(); column++) {
            String name = keys.names.get(column);
            // pandas saves its index without a name.
            if (!Ids.isId(name)
                    && !name.equals(chosen.get(ID))
                    && !name.isBlank()
                    && !name.startsWith("Unnamed: ")
                    && !name.startsWith("__index_level_")) {
                others.add(column);
            }
        }
        boolean hasId = keys.names.stream().anyMatch(name -> Ids.isId(name) || name.equals(chosen.get(ID)));
        return hasId && others.size() == 1 && ColumnNames.servesEitherSide(keys.names.get(others.get(0)))
                ? others
                : List.of();
    }

    private List<Candidate> named(String path) {
        List<Candidate> candidates = new ArrayList<>();
        if (path.startsWith("[") && path.endsWith("]") && keys.named(path).isEmpty()) {
            List<ColumnPath> items = new ArrayList<>();
            for (String item : path.substring(1, path.length() - 1).split(",", -1)) {
                List<ColumnPath> paths = ColumnPath.find(keys, item.strip());
                if (paths.isEmpty()) {
                    return List.of();
                }
                items.addAll(paths);
            }
            return List.of(new Candidate(items, true, false, true));
        }
        for (ColumnPath one : ColumnPath.find(keys, path)) {
            candidates.add(new Candidate(List.of(one), false, false, true));
        }
        return candidates;
    }

    private List<Candidate> ownReferences() {
        List<Integer> plain = new ArrayList<>(keys.like(OWN_STEM));
        plain.addAll(keys.like(REFERENCES));
        List<Integer> numbered = new ArrayList<>(keys.numbered(OWN_STEM));
        numbered.addAll(keys.numbered(REFERENCES));
        if (!plain.isEmpty()) {
            numbered.addAll(keys.numbered("ref"));
        }
        return join(plain, numbered, false);
    }

    private List<Candidate> aliases(String field) {
        // By column, with paths first: "response.output" where a row has it, and else "response".
        Map<Integer, List<Candidate>> byColumn = new LinkedHashMap<>();
        for (String alias : ColumnNames.aliases(field)) {
            for (Candidate candidate : alias(field, alias)) {
                List<Candidate> same = byColumn.get(candidate.first().column());
                if (same == null) {
                    same = new ArrayList<>();
                    byColumn.put(candidate.first().column(), same);
                }
                same.add(candidate.isColumn() ? same.size() : 0, candidate);
            }
        }
        List<Candidate> candidates = new ArrayList<>();
        for (List<Candidate> same : byColumn.values()) {
            candidates.addAll(same);
        }
        return candidates;
    }

    private List<Candidate> alias(String field, String alias) {
        if (alias.indexOf('.') < 0 && alias.indexOf('[') < 0) {
            List<Integer> columns = keys.like(alias);
            return field.equals(REFERENCES) ? family(columns, Header.key(alias)) : free(field, columns);
        }
        List<Candidate> candidates = new ArrayList<>();
        // A model's own text may be JSON with an "output" in it.
        boolean intoText = keys.cells && !alias.equals("response.output") && !alias.startsWith("output");
        for (ColumnPath path : ColumnPath.find(keys, alias)) {
            candidates.add(new Candidate(List.of(path), false, true, intoText));
        }
        return candidates;
    }

    /** "answer" is whichever side the other columns leave open. */
    private boolean mayBeAnswer(String field, List<Candidate> others) {
        if (field.equals(PREDICTION)) {
            return (others.isEmpty() && !isChat()) || !search(REFERENCES, false).isEmpty();
        }
        if (side == Side.REFERENCES) {
            return field.equals(REFERENCES) && others.isEmpty();
        }
        return field.equals(REFERENCES)
                && (!search(PREDICTION, false).isEmpty()
                        || (others.isEmpty() && isChat())
                        || (others.isEmpty()
                                && !(search("ranking", false).isEmpty()
                                        && search("scores", false).isEmpty())));
    }

    private boolean isChat() {
        return !keys.like("messages").isEmpty();
    }

    private List<Candidate> family(List<Integer> plain, String stem) {
        return join(withoutChosen(REFERENCES, plain), withoutChosen(REFERENCES, keys.numbered(stem)), true);
    }

    /** {@code reference} and {@code reference_2} make one list. Two unnumbered columns are rivals. */
    private List<Candidate> join(List<Integer> plain, List<Integer> numbered, boolean alias) {
        if (numbered.isEmpty() || plain.size() > 1) {
            return columns(plain, alias);
        }
        List<ColumnPath> paths = new ArrayList<>();
        for (int column : numbered) {
            paths.add(ColumnPath.of(keys, column));
        }
        List<Candidate> candidates = new ArrayList<>();
        // Beside "answer", answer_a and answer_b are more likely a question's choices.
        if (!plain.isEmpty()
                && (alias || Header.key(keys.names.get(plain.get(0))).equals(REFERENCES))) {
            candidates.addAll(columns(plain, alias));
        } else if (!plain.isEmpty()) {
            paths.add(0, ColumnPath.of(keys, plain.get(0)));
        }
        candidates.add(new Candidate(paths, true, alias, false));
        return candidates;
    }

    private List<Candidate> free(String field, List<Integer> columns) {
        return columns(withoutChosen(field, columns), true);
    }

    /** A column may serve two fields, but nothing may be scored against itself. */
    private List<Integer> withoutChosen(String field, List<Integer> columns) {
        if (columns.isEmpty()) {
            return columns;
        }
        List<Integer> free = new ArrayList<>(columns);
        for (Map.Entry<String, String> choice : chosen.entrySet()) {
            // Two files may use one name for their different texts.
            if (side.lacks(choice.getKey()) || !areRivals(field, choice.getKey())) {
                continue;
            }
            for (Candidate taken : named(choice.getValue())) {
                for (ColumnPath one : taken.paths()) {
                    if (one.steps().isEmpty()) {
                        free.remove(Integer.valueOf(one.column()));
                    }
                }
            }
        }
        return free;
    }

    private static boolean areRivals(String one, String other) {
        List<String> both = List.of(one, other);
        return both.contains(PREDICTION)
                || both.contains(REFERENCES)
                || (both.contains(ColumnNames.RANKING) && both.contains(ColumnNames.RELEVANT));
    }

    private List<Candidate> columns(List<Integer> columns, boolean alias) {
        List<Candidate> candidates = new ArrayList<>();
        for (int column : columns) {
            candidates.add(new Candidate(List.of(ColumnPath.of(keys, column)), false, alias, false));
        }
        return candidates;
    }
}
