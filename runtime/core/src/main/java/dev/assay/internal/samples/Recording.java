package dev.assay.internal.samples;

import dev.assay.api.Batch;
import dev.assay.api.Layout;
import dev.assay.api.Message;
import dev.assay.api.Scorer;
import dev.assay.api.Scores;
import dev.assay.api.Stats;
import dev.assay.api.Totals;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** What a scorer wrote for a batch, kept so that several metrics can use one measurement. */
final class Recording implements Stats, Totals, Scores {
    /** The name of the text in which a metric, as {@code math} does, gives the answer that it found. */
    static final String ANSWER = "answer";

    /** Says something of a row again, to another receiver. {@code warning} is the form that loses no row. */
    private record Remark(
            int row, ObjIntConsumer<Stats> asMade, @Nullable ObjIntConsumer<Stats> warning) {}

    private final Scorer scorer;
    private final int size;
    private final int width;
    private final int answerText;
    private final double[] statistics;
    private final @Nullable String[] answers;
    private final BitSet unscored = new BitSet();
    private final List<Remark> remarks = new ArrayList<>();
    private final List<Remark> categories = new ArrayList<>();

    // The row whose score is being worked out.
    private int current;
    private double score;

    private Recording(Scorer scorer, Batch rows) {
        Layout layout = scorer.layout();
        this.scorer = scorer;
        this.size = rows.size();
        this.width = layout.statisticNames().size();
        this.answerText = layout.textNames().indexOf(ANSWER);
        this.statistics = new double[size * width];
        this.answers = new String[size];
    }

    static Recording of(Scorer scorer, Batch rows) {
        Recording recording = new Recording(scorer, rows);
        if (rows.size() > 0) {
            scorer.measure(rows, recording);
        }
        return recording;
    }

    /** Returns a row's score, or NaN if it has none. */
    double scoreOf(int row) {
        current = row;
        score = Double.NaN;
        if (!unscored.get(row)) {
            scorer.scoreRow(this, this);
        }
        return score;
    }

    /** Returns whether the scorer called a row undefined or bad. */
    boolean lacksScore(int row) {
        return unscored.get(row);
    }

    /** Returns the answer that the metric found in a row, or null if it names none. */
    @Nullable
    String answerOf(int row) {
        return answers[row];
    }

    /** Writes all of it again, as the scorer did. */
    void replay(Stats out) {
        for (int i = 0; i < statistics.length; i++) {
            out.set(i / width, i % width, statistics[i]);
        }
        remarks.forEach(remark -> remark.asMade().accept(out, remark.row()));
        categories.forEach(remark -> remark.asMade().accept(out, remark.row()));
    }

    /**
     * Repeats the warnings, texts and losses of samples for the rows that hold them.
     *
     * @param rowOf a sample's row
     * @param speaksForRow whether a sample's texts and loss are its row's too
     */
    void repeatRemarks(Stats out, IntUnaryOperator rowOf, IntPredicate speaksForRow) {
        for (Remark remark : remarks) {
            ObjIntConsumer<Stats> form = speaksForRow.test(remark.row()) ? remark.asMade() : remark.warning();
            if (form != null) {
                form.accept(out, rowOf.applyAsInt(remark.row()));
            }
        }
    }

    @Override
    public void set(int row, int statistic, double value) {
        if (Double.isNaN(value)) {
            throw new ArithmeticException("statistic " + statistic + " is NaN");
        }
        statistics[Objects.checkIndex(row, size) * width + Objects.checkIndex(statistic, width)] = value;
    }

    @Override
    public void warn(int row, String code, String message) {
        warn(row, code, Message.of(message));
    }

    @Override
    public void warn(int row, String code, Message message) {
        ObjIntConsumer<Stats> warning = (out, at) -> out.warn(at, code, message);
        remarks.add(new Remark(row, warning, warning));
    }

    @Override
    public void undefined(int row, String code, String message) {
        undefined(row, code, Message.of(message));
    }

    @Override
    public void undefined(int row, String code, Message message) {
        lose(row, (out, at) -> out.undefined(at, code, message), (out, at) -> out.warn(at, code, message));
    }

    @Override
    public void noGold(int row, String code, String message) {
        lose(row, (out, at) -> out.noGold(at, code, message), (out, at) -> out.warn(at, code, message));
    }

    @Override
    public void bad(int row, String message) {
        bad(row, Message.of(message));
    }

    @Override
    public void bad(int row, Message message) {
        ObjIntConsumer<Stats> refusal = (out, at) -> out.bad(at, message);
        lose(row, refusal, refusal);
    }

    @Override
    public void category(int row, String category) {
        categories.add(new Remark(row, (out, at) -> out.category(at, category), null));
    }

    @Override
    public void text(int row, int text, String value) {
        answers[row] = text == answerText ? value : answers[row];
        remarks.add(new Remark(row, (out, at) -> out.text(at, text, value), null));
    }

    @Override
    public double get(int statistic) {
        return statistics[current * width + Objects.checkIndex(statistic, width)];
    }

    @Override
    public long rows() {
        return 1;
    }

    @Override
    public void score(double score) {
        this.score = score;
    }

    @Override
    public void value(int index, double value) {}

    @Override
    public void warn(String code, String message) {}

    private void lose(int row, ObjIntConsumer<Stats> asMade, ObjIntConsumer<Stats> warning) {
        unscored.set(row);
        remarks.add(new Remark(row, asMade, warning));
    }
}
