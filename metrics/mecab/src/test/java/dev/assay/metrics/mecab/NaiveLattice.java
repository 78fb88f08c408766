package dev.assay.metrics.mecab;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** The search by its definition: every substring is looked up, and every pair of morphemes is tried. */
final class NaiveLattice {
    /** {@code from} is before any spaces, and {@code start} after them. */
    private record Node(int from, int start, int end, int rightId, long cost, Node before) {}

    private final Dictionary dictionary;
    private final int[] text;

    NaiveLattice(Dictionary dictionary, int[] text) {
        this.dictionary = dictionary;
        this.text = text;
    }

    List<String> morphemes() {
        List<Node> nodes = new ArrayList<>(List.of(new Node(0, 0, 0, 0, 0, null)));
        for (int from = 0; from < text.length; from++) {
            List<Node> left = endingAt(nodes, from);
            int start = runEnd(dictionary.rules(' '), from);
            if (left.isEmpty() || start == text.length) {
                continue;
            }
            int known = nodes.size();
            for (int end = start + 1; end <= text.length; end++) {
                int entries = dictionary.words.find(new String(text, start, end - start));
                nodes.addAll(readings(dictionary.words, entries, left, start, end));
            }
            int rules = dictionary.rules(text[start]);
            int guesses = dictionary.unknownEntries[CharacterRules.mainClass(rules)];
            if (nodes.size() == known || CharacterRules.alwaysGuesses(rules)) {
                for (int end : guessedEnds(rules, start)) {
                    nodes.addAll(readings(dictionary.unknown, guesses, left, start, end));
                }
            }
            if (nodes.size() == known) {
                nodes.addAll(readings(dictionary.unknown, guesses, left, start, start + 1));
            }
        }
        List<String> morphemes = new ArrayList<>();
        int last = nodes.stream().mapToInt(Node::end).max().orElseThrow();
        for (Node node = best(endingAt(nodes, last), 0); node.before != null; node = node.before) {
            morphemes.add(0, new String(text, node.start, node.end - node.start));
        }
        return morphemes;
    }

    private List<Integer> guessedEnds(int rules, int start) {
        int runEnd = CharacterRules.guessesWholeRun(rules) ? runEnd(rules, start + 1) : Integer.MAX_VALUE;
        List<Integer> ends = new ArrayList<>(runEnd - start <= 25 ? List.of(runEnd) : List.of());
        IntStream.rangeClosed(start + 1, Math.min(text.length, start + CharacterRules.longestPrefix(rules)))
                .takeWhile(end -> end < runEnd
                        && CharacterRules.shareAClass(rules, end == start + 1 ? -1 : dictionary.rules(text[end - 1])))
                .forEach(ends::add);
        return ends;
    }

    private int runEnd(int rules, int from) {
        return from < text.length && CharacterRules.shareAClass(rules, dictionary.rules(text[from]))
                ? runEnd(dictionary.rules(text[from]), from + 1)
                : from;
    }

    private List<Node> readings(Lexicon lexicon, int entries, List<Node> left, int start, int end) {
        List<Node> readings = new ArrayList<>();
        for (int i = 0; i < Lexicon.count(entries); i++) {
            long entry = lexicon.entry(Lexicon.first(entries) + i);
            Node before = best(left, Lexicon.leftId(entry));
            int penalty = start > before.end ? dictionary.spacePenalty(Lexicon.partOfSpeech(entry)) : 0;
            long cost = costAfter(before, Lexicon.leftId(entry)) + Lexicon.cost(entry) + penalty;
            readings.add(new Node(before.end, start, end, Lexicon.rightId(entry), cost, before));
        }
        return readings;
    }

    private Node best(List<Node> left, int leftId) {
        Comparator<Node> cheapest = Comparator.comparingLong(node -> costAfter(node, leftId));
        return left.stream().min(cheapest.thenComparingInt(node -> -node.from)).orElseThrow();
    }

    private long costAfter(Node node, int leftId) {
        return node.cost + dictionary.connections[leftId * dictionary.rightIds + node.rightId];
    }

    private static List<Node> endingAt(List<Node> nodes, int place) {
        return nodes.stream().filter(node -> node.end == place).toList();
    }
}
