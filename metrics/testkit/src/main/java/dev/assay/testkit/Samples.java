package dev.assay.testkit;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Rows of text: each is a prediction and then its references. */
final class Samples {
    static final List<List<String>> ORDINARY = List.of(
            List.of("The ferry leaves the north pier at nine.", "The ferry leaves the north pier at nine."),
            List.of("At nine the ferry leaves the pier.", "The ferry leaves the north pier at nine."),
            List.of("Bicycles travel free", "The ferry leaves the north pier at nine."),
            List.of("the the the the the", "the tide turns before the dawn", "before dawn, the tide"),
            List.of(
                    "Tickets cost $4.50 (half-price on Sundays)!",
                    "On Sundays, tickets cost 2.25.",
                    "TICKETS COST $4.50"),
            List.of(
                    "Fog closed the port.\nTwo boats waited outside.",
                    "Two boats were waiting.\nThe port was closed by fog."),
            List.of("yes", "Yes.", "no", "yes"),
            List.of("a", "a long reference that leaves a one-word prediction far behind"),
            List.of("gulls follow the boat and ".repeat(16) + "dive", "the gulls dive and follow a boat ".repeat(11)),
            List.of("  Café crème,\tnaïve\u00A0façade ", "café creme, naive façade"));

    static final List<List<String>> EMPTY = List.of(
            List.of("", "The ferry is late."),
            List.of("The ferry is late.", ""),
            List.of("", ""),
            List.of("?!", "..."));

    static final List<List<String>> NON_LATIN = List.of(
            List.of("渡轮九点从北码头出发。", "渡轮九点离开北码头。"),
            List.of("フェリーは九時に出ます。", "フェリーは九時に出発します。"),
            List.of("Паром уходит в девять", "Паром отходит в девять", "В девять уходит паром"),
            List.of("تغادر العبارة في التاسعة", "تغادر العبارة في الساعة التاسعة"),
            List.of("नाव नौ बजे चलती है", "नाव नौ बजे निकलती है"),
            List.of("เรือออกเก้าโมง", "เรือออกตอนเก้าโมง"),
            List.of("ΤΟ ΠΛΟΙΟ ΤΗΣ İZMİR 🚢 𠮷", "το πλοίο της izmir 🚢"));

    static final List<List<String>> ALL =
            Stream.of(ORDINARY, EMPTY, NON_LATIN).flatMap(List::stream).toList();

    static final List<List<String>> SHORT_AND_LONG = List.of(ORDINARY.get(1), List.of(longText(1), longText(2)));

    private Samples() {}

    private static String longText(int seed) {
        List<String> words = List.of("the ferry leaves a north pier at nine and gulls follow it to port".split(" "));
        return new Random(seed)
                .ints(20_000, 0, words.size())
                .mapToObj(words::get)
                .collect(Collectors.joining(" "));
    }
}
