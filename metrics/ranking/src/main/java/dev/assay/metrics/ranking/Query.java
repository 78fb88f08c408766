package dev.assay.metrics.ranking;

import dev.assay.api.BadRowException;
import dev.assay.api.Field;
import dev.assay.api.Message;
import dev.assay.api.Row;
import dev.assay.api.Whitespace;
import dev.assay.metrics.text.internal.Ints;
import dev.assay.metrics.text.internal.PythonText;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.PrimitiveIterator;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A row read as results and judgments. */
final class Query {
    static final Field<Object> RANKING = Field.json("ranking");
    static final Field<Object> SCORES = Field.json("scores");
    static final Field<Object> RELEVANT = Field.json("relevant");

    private final Object results;
    private final Map<String, Integer> grades = new HashMap<>();

    /** Answers are held against references, and ignore letter case and outer spaces. Ids do not. */
    private final boolean answers;

    Query(Row row) {
        if (!row.has(RANKING) && !row.has(SCORES)) {
            throw new BadRowException(Message.of(
                    "no field \"ranking\" or \"scores\". Add one, or name it with ",
                    Message.setting("column", "ranking", "NAME"),
                    "."));
        }
        results = row.get(row.has(RANKING) ? RANKING : SCORES);
        if (!(results instanceof Map || (results instanceof List && row.has(RANKING)))) {
            throw new BadRowException(
                    "\"ranking\" must be an array, best first, or \"scores\" an object of id to score.");
        }
        answers = !row.has(RELEVANT);
        if (!answers) {
            readGrades(row.get(RELEVANT));
        } else if (row.has(Field.REFERENCES)) {
            for (String reference : row.references()) {
                grades.put(key(reference), 1);
            }
            grades.remove("");
        } else {
            throw new BadRowException(Message.of(
                    "no field \"relevant\" or \"references\". Add one, or name it with ",
                    Message.setting("column", "relevant", "NAME"),
                    "."));
        }
    }

    /** Returns the results' ids, best first. */
    List<String> ranking() {
        List<String> ids = new ArrayList<>();
        if (results instanceof Map<?, ?> scores) {
            scores.entrySet().stream().map(Result::of).sorted().forEachOrdered(result -> ids.add(result.id()));
        } else {
            for (Object item : (List<?>) results) {
                ids.add(id(item, "ranking"));
            }
        }
        return ids;
    }

    JudgedRanking judge() {
        return results instanceof Map<?, ?> scores && !answers ? judgeUnsorted(scores) : judgeInOrder(ranking());
    }

    private JudgedRanking judgeInOrder(List<String> ranking) {
        Ints ranks = new Ints();
        Ints found = new Ints();
        Set<String> seen = new HashSet<>();
        for (int i = 0; i < ranking.size(); i++) {
            String key = key(ranking.get(i));
            Integer grade = grades.get(key);
            if (seen.add(key) && grade != null) {
                ranks.add(i + 1);
                found.add(grade);
            }
        }
        return new JudgedRanking(
                ranks.toArray(), found.toArray(), sortedGrades(), ranking.size(), seen.size() < ranking.size());
    }

    /** Sorts only the judged results, which are few, and counts how many of all results come before each. */
    private JudgedRanking judgeUnsorted(Map<?, ?> scores) {
        List<Result> judged = new ArrayList<>();
        for (String id : grades.keySet()) {
            Object score = scores.get(id);
            if (score != null) {
                judged.add(new Result(id, Result.scoreOf(score)));
            }
        }
        Result[] sorted = judged.toArray(new Result[0]);
        Arrays.sort(sorted);
        int[] ranks = countBefore(sorted, scores);
        int[] found = new int[sorted.length];
        for (int i = 0; i < sorted.length; i++) {
            ranks[i + 1] += ranks[i];
            found[i] = grades.getOrDefault(sorted[i].id(), 0);
        }
        return new JudgedRanking(Arrays.copyOf(ranks, sorted.length), found, sortedGrades(), scores.size(), false);
    }

    /** For each judged result, counts the results from just after the judged one before it, up to itself. */
    private static int[] countBefore(Result[] judged, Map<?, ?> scores) {
        // Subtracting from 0 makes these ascend, and turns -0.0 into 0.0.
        double[] bounds = new double[judged.length];
        Arrays.setAll(bounds, i -> 0 - judged[i].score());
        int[] counts = new int[judged.length + 1];
        Ints tied = new Ints();
        Iterator<?> values = scores.values().iterator();
        // A run's reader offers its scores without boxes.
        PrimitiveIterator.OfDouble unboxed = values instanceof PrimitiveIterator.OfDouble doubles ? doubles : null;
        for (int i = 0, size = scores.size(), place = 0; i < size; i++) {
            double key = 0 - (unboxed != null ? unboxed.nextDouble() : Result.scoreOf(values.next()));
            // Most files are in order, so the place is seldom new.
            if ((place > 0 && key <= bounds[place - 1]) || (place < bounds.length && key >= bounds[place])) {
                int found = Arrays.binarySearch(bounds, key);
                if (found >= 0) {
                    tied.add(i);
                    continue;
                }
                place = -found - 1;
            }
            counts[place]++;
        }
        countTied(judged, scores, tied.toArray(), counts);
        return counts;
    }

    /** Places the results that have a judged one's score. Only these need their ids, which are costly to read. */
    private static void countTied(Result[] judged, Map<?, ?> scores, int[] tied, int[] counts) {
        if (tied.length == judged.length) {
            // They are the judged results themselves.
            Arrays.setAll(counts, i -> counts[i] + 1);
            return;
        }
        Iterator<? extends Map.Entry<?, ?>> entries = scores.entrySet().iterator();
        for (int i = 0, next = 0; next < tied.length; i++) {
            Map.Entry<?, ?> entry = entries.next();
            if (i == tied[next]) {
                int found = Arrays.binarySearch(judged, Result.of(entry));
                counts[found >= 0 ? found : -found - 1]++;
                next++;
            }
        }
    }

    private int[] sortedGrades() {
        int[] sorted = new int[grades.size()];
        int i = 0;
        for (int grade : grades.values()) {
            sorted[i++] = grade;
        }
        Arrays.sort(sorted);
        return sorted;
    }

    private void readGrades(Object relevant) {
        if (relevant instanceof Map<?, ?> graded) {
            graded.forEach((id, grade) -> grades.put(String.valueOf(id), grade(grade)));
        } else {
            for (Object id : relevant instanceof List<?> ids ? ids : List.of(relevant)) {
                grades.put(id(id, "relevant"), 1);
            }
        }
    }

    private String key(String text) {
        return answers ? PythonText.lower(Whitespace.strip(text)) : text;
    }

    private static int grade(@Nullable Object value) {
        if (value instanceof Number number && number.doubleValue() == number.intValue()) {
            return number.intValue();
        }
        throw new BadRowException("\"relevant\" has a grade that is not a whole number. Write it as {\"id\": 2, ...}.");
    }

    private static String id(@Nullable Object item, String field) {
        if (item instanceof String || item instanceof Number || item instanceof Boolean) {
            return item.toString();
        }
        throw new BadRowException(
                "\"" + field + "\" holds a null, an array or an object. Each item must be a text or a number.");
    }
}
