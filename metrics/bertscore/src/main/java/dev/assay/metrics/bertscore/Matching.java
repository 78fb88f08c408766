package dev.assay.metrics.bertscore;

/** How the tokens of two texts find their partners. */
enum Matching {
    /** Each token takes its most similar one, which may be a special token, as in the paper and in bert-score. */
    GREEDY {
        @Override
        void pair(Similarities cosines, Side prediction, Side reference) {
            for (int i = 0; i < cosines.rows; i++) {
                for (int j = 0; j < cosines.columns; j++) {
                    prediction.offer(i, j, cosines.get(i, j));
                    reference.offer(j, i, cosines.get(i, j));
                }
            }
        }
    },

    /** Ordinary tokens pair off so that the summed cosine is largest. */
    ONE_TO_ONE {
        @Override
        void pair(Similarities cosines, Side prediction, Side reference) {
            int[] predicted = prediction.ordinaryTokens();
            int[] expected = reference.ordinaryTokens();
            boolean flip = predicted.length > expected.length;
            int[] fewer = flip ? expected : predicted;
            int[] more = flip ? predicted : expected;
            double[] gains = new double[fewer.length * more.length];
            for (int a = 0; a < fewer.length; a++) {
                for (int b = 0; b < more.length; b++) {
                    gains[a * more.length + b] = flip ? cosines.get(more[b], fewer[a]) : cosines.get(fewer[a], more[b]);
                }
            }
            int[] partners = Assignment.maximize(gains, fewer.length, more.length);
            for (int b = 0; b < more.length; b++) {
                if (partners[b] >= 0) {
                    int i = flip ? more[b] : fewer[partners[b]];
                    int j = flip ? fewer[partners[b]] : more[b];
                    prediction.offer(i, j, cosines.get(i, j));
                    reference.offer(j, i, cosines.get(i, j));
                }
            }
        }
    };

    abstract void pair(Similarities cosines, Side prediction, Side reference);

    @Override
    public String toString() {
        return name().replace('_', '-');
    }
}
