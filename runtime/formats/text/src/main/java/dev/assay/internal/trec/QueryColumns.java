package dev.assay.internal.trec;

import dev.assay.spi.format.Header;
import java.util.ArrayList;
import java.util.List;
import java.util.StringTokenizer;
import org.jspecify.annotations.Nullable;

/** Where a table has its query, its document, and the document's score, rank or grade. The last is -1 if none. */
record QueryColumns(List<String> names, int query, int document, int value, boolean ranks) {
    private static final List<String> QUERIES =
            List.of("queryid", "qid", "topicid", "questionid", "query", "topic", "id");
    private static final List<String> DOCUMENTS = List.of(
            "docid", "corpusid", "documentid", "passageid", "docno", "pid", "did", "document", "doc", "passage");
    private static final List<String> SCORES = List.of("score", "similarity", "rank");
    private static final List<String> GRADES =
            List.of("relevance", "grade", "rel", "label", "judgment", "relevant", "score");

    /** Returns null if the names lack a column that is needed. */
    static @Nullable QueryColumns find(List<String> names, QueryFile.Kind kind) {
        List<String> keys = names.stream().map(Header::key).toList();
        int query = first(keys, QUERIES);
        int document = first(keys, DOCUMENTS);
        int value = first(keys, kind == QueryFile.Kind.RUN ? SCORES : GRADES);
        // A list of relevant pairs needs no grade. With a third column, that may be the grade under another name.
        boolean complete = value >= 0 || (kind == QueryFile.Kind.QRELS && names.size() == 2);
        return query < 0 || document < 0 || !complete
                ? null
                : new QueryColumns(
                        names,
                        query,
                        document,
                        value,
                        value >= 0 && keys.get(value).equals("rank"));
    }

    static boolean isKnown(String name) {
        String key = Header.key(name);
        return QUERIES.contains(key) || DOCUMENTS.contains(key) || SCORES.contains(key) || GRADES.contains(key);
    }

    /** Returns whether one of a text's first lines names a query and a document. */
    static boolean areNamedIn(String start) {
        StringTokenizer lines = new StringTokenizer(start, "\n");
        for (int i = 0; i < 20 && lines.hasMoreTokens(); i++) {
            String line = lines.nextToken();
            List<String> keys = new ArrayList<>();
            for (StringTokenizer names = new StringTokenizer(line, ",;|\t\""); names.hasMoreTokens(); ) {
                keys.add(Header.key(names.nextToken()));
            }
            if (!line.startsWith("#") && first(keys, QUERIES) >= 0 && first(keys, DOCUMENTS) >= 0) {
                return true;
            }
        }
        return false;
    }

    private static int first(List<String> keys, List<String> wanted) {
        for (String name : wanted) {
            if (keys.contains(name)) {
                return keys.indexOf(name);
            }
        }
        return -1;
    }
}
