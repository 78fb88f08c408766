package dev.assay.api;

/**
 * Candidates and references that a metric has prepared once, to measure each against each. See {@link Scorer#pairwise}.
 *
 * <pre>{@code
 * public Optional<Pairwise> pairwise(List<String> candidates, List<String> references) {
 *     List<Tree> left = parse(candidates);
 *     List<Tree> right = parse(references);
 *     return Optional.of((candidate, rows, out) -> {
 *         for (int i = 0; i < rows.size(); i++) {
 *             out.set(i, 0, distance(left.get(candidate), right.get(i)));
 *         }
 *     });
 * }
 * }</pre>
 */
public interface Pairwise {
    /**
     * Writes exactly the statistics that {@link Scorer#measure} would for these rows, and marks the same rows undefined.
     * It need not warn. Several threads call it at once, each for other candidates.
     *
     * @param candidate its place among the candidates, counting from 0
     * @param rows that candidate with each reference in turn
     */
    void measure(int candidate, Batch rows, Stats out);
}
