package dev.assay.metrics.classifier;

import dev.assay.api.BadRowException;
import dev.assay.metrics.classifier.Parts.Part;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;

/** One text of a context, which is read in chunks if it does not fit the model beside a sentence. */
final class Passage {
    private final String text;
    private final int tokens;
    private final ToIntFunction<String> counter;
    private final Parts cutter;
    private List<Part> parts = List.of();

    Passage(String text, ToIntFunction<String> counter, Parts cutter) {
        this.text = text.strip();
        this.tokens = counter.applyAsInt(this.text);
        this.counter = counter;
        this.cutter = cutter;
    }

    /**
     * Returns chunks of whole sentences that together hold all the text, each with at most {@code room} tokens. A chunk
     * repeats the last sentence of the one before, if that is short, so that a pronoun keeps what it refers to.
     */
    List<String> chunks(int room) {
        if (tokens <= room) {
            return List.of(text);
        } else if (parts.isEmpty()) {
            parts = cutter.whole(text);
        }
        List<String> chunks = new ArrayList<>();
        for (int next = 0; next < parts.size(); ) {
            int start = next > 0 && parts.get(next - 1).tokens() <= room / 4 ? next - 1 : next;
            int end = endOfChunk(start, room);
            if (end <= next) {
                start = next;
                end = endOfChunk(start, room);
            }
            if (end == start) {
                throw new BadRowException(
                        "the context has a character with more tokens than the model reads. Remove it.");
            }
            chunks.add(join(start, end));
            next = end;
        }
        return chunks.stream().filter(chunk -> !Parts.isBlank(chunk)).toList();
    }

    private int endOfChunk(int start, int room) {
        int end = start;
        for (int sum = 0; end < parts.size() && sum + parts.get(end).tokens() <= room; end++) {
            sum += parts.get(end).tokens();
        }
        // The spaces between parts can be tokens too, so the sum may fall short of the count.
        while (end > start) {
            int count = counter.applyAsInt(join(start, end));
            if (count <= room) {
                break;
            }
            end = start + Math.max(end - start > 1 ? 1 : 0, (int) ((long) (end - start) * room / count));
        }
        return end;
    }

    private String join(int start, int end) {
        return parts.subList(start, end).stream()
                .map(Part::text)
                .collect(Collectors.joining())
                .strip();
    }
}
