package dev.assay.internal.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.InputException;
import dev.assay.api.Field;
import dev.assay.formats.support.Reading;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs and judgments. In the texts, ~ is a line feed and ' a double quote. */
class RunFilesTest {
    private static final String RUN = "q1 Q0 b 1 9 t~q1 Q0 a 2 3 t~q2 Q0 c 1 1 t";
    private static final String QRELS = "q1 0 a 2~q2 0 c 1";
    private static final List<String> EXPECTED = List.of("q1 [b, a] {a=2.0}", "q2 [c] {c=1.0}");

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            r.tsv   | q1\ta\t2~q2\tc\t1~q1\tb\t1
            r.json  | {'q1':{'a':3,'b':9.5},'q2':{'c':-1}}
            pipe    | {~'q1':['b','a'],'q2':['c']}
            r.json  | q1 Q0 b 1 9 t~q1 Q0 a 2 3 t~q2 Q0 c 1 1 t
            r.csv   | Run 7,,~qid,docno,rank,score~q1,a,1,3~q2,c,0,1~q1,b,0,9
            r.csv   | query;document;rank~q1;a;2~q1;b;1~q2;c;1
            r.jsonl | {'q_id':'q1','doc_id':'b','score':9}~{'q_id':'q1','doc_id':'a','score':3}~{'q_id':'q2','doc_id':'c','score':1}
            r.json  | {'qid':{'0':'q1','1':'q1','2':'q2'},'docid':{'0':'a','1':'b','2':'c'},'score':{'0':1,'1':2,'2':1}}
            """)
    void readsARun(String name, String run) {
        assertThat(read(name, run, "qrels", QRELS)).isEqualTo(EXPECTED);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            test.tsv | query-id\tcorpus-id\tscore~q1\ta\t2~q2\tc\t1
            q.tsv    | q1\ta\t2~q2\tc\t1
            q.json   | {'q1':{'a':2},'q2':{'c':1}}
            q.json   | [{'query_id':'q1','doc_id':'a','relevance':2},{'query_id':'q2','doc_id':'c','relevance':1.0}]
            """)
    void readsJudgments(String name, String qrels) {
        assertThat(read("run", RUN, name, qrels)).isEqualTo(EXPECTED);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            r.tsv  | q1 a 0.5                              | line 1: the rank is not a whole number
            r.tsv  | q1 a 17~q1 b 12                       | do not start at 0 or 1
            r.tsv  | q1 a 1~q1 b 1                         | ranks repeat
            r.csv  | qid,docid,weight~q1,a,1               | Name three of them query, document and score
            r.csv  | qid,docid,score~q1,a,1~q1,b,high      | r.csv, line 3: the score is not a number
            r.csv  | qid,docid,score~q1,a,1~q1,a,2         | the document a is listed twice
            r.json | {'q1':7}                              | an object of its documents
            """)
    void refusesARunThatItWouldMisread(String name, String run, String message) {
        assertThatThrownBy(() -> read(name, run, "qrels", QRELS))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    private static List<String> read(String runName, String run, String qrelsName, String qrels) {
        return Reading.of(runName, run.replace('~', '\n').replace('\'', '"'))
                .qrels(qrelsName, qrels.replace('~', '\n').replace('\'', '"'))
                .map(row -> row.id() + " " + best((Map<?, ?>) row.get(Field.json("scores"))) + " "
                        + row.get(Field.json("relevant")));
    }

    private static List<?> best(Map<?, ?> scores) {
        return scores.keySet().stream()
                .sorted(Comparator.comparing(id -> -(Double) scores.get(id)))
                .toList();
    }
}
