package dev.assay.lambda;

import dev.assay.api.Members;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * How an order is shared among the children of the Distributed Map.
 *
 * @param step about how many bytes a range has
 * @param metrics the specs, settled once so that every range has the same
 */
record Plan(long step, List<String> metrics, List<Range> ranges) {
    /** Each file costs a request to S3, however small it is. */
    static final int FILES_IN_A_RANGE = 250;

    /** What a range is made of. */
    enum Kind {
        /** Whole files. */
        FILES,
        /** Lines of one file of JSON Lines. */
        LINES,
        /** Row groups of one Parquet file. */
        GROUPS
    }

    /**
     * One child's share.
     *
     * @param file the index of its first file
     * @param number how many whole files it has, or else which piece of its file it is, from 0
     */
    record Range(Kind kind, int file, int number) {
        /** Whether the lines before it are of the same file. */
        boolean continuesLines() {
            return kind == Kind.LINES && number > 0;
        }
    }

    /** How a large file is cut, and into how many pieces. */
    record Cuts(Kind kind, int pieces) {}

    /** Returns the bytes in a range, which are more than wanted if there would be too many ranges. */
    static long step(Corpus input, long wanted) {
        // Leaves room for the ends of files: a step of bytes may make up to three ranges, and small files 400 more.
        return Ranges.of(input.files().size() == 1 ? input.size() : 4 * input.size(), wanted)
                .step();
    }

    /** Gathers small files into ranges, and cuts up the large ones whose format allows it. */
    static List<Range> cut(List<StoredFile> files, long step, Function<StoredFile, Cuts> cutter) {
        List<Range> ranges = new ArrayList<>();
        int waiting = 0;
        long bytes = 0;
        for (int index = 0; index < files.size(); index++) {
            StoredFile file = files.get(index);
            if (waiting > 0 && (bytes + file.size() > step || waiting == FILES_IN_A_RANGE)) {
                ranges.add(new Range(Kind.FILES, index - waiting, waiting));
                waiting = 0;
                bytes = 0;
            }
            Cuts cuts = file.size() > step ? cutter.apply(file) : new Cuts(Kind.FILES, 1);
            if (cuts.pieces() == 1) {
                waiting++;
                bytes += file.size();
            } else {
                for (int piece = 0; piece < cuts.pieces(); piece++) {
                    ranges.add(new Range(cuts.kind(), index, piece));
                }
            }
        }
        if (waiting > 0) {
            ranges.add(new Range(Kind.FILES, files.size() - waiting, waiting));
        }
        return ranges;
    }

    static Plan load(Members stored, Corpus input) {
        long step = stored.count("step");
        // Release 0.1.0 cut one file, by lines, and stored no list.
        List<Range> ranges = stored.has("ranges")
                ? stored.objects("ranges").stream()
                        .map(range -> new Range(
                                Kind.valueOf(range.text("kind")),
                                Math.toIntExact(range.count("file")),
                                Math.toIntExact(range.count("number"))))
                        .toList()
                : IntStream.range(0, new Ranges(input.size(), step).count())
                        .mapToObj(piece -> new Range(Kind.LINES, 0, piece))
                        .toList();
        return new Plan(step, stored.texts("metrics"), ranges);
    }

    Map<String, Object> store() {
        return Map.of(
                "step", step,
                "metrics", metrics,
                "ranges",
                        ranges.stream()
                                .map(range -> Map.of(
                                        "kind", range.kind().name(), "file", range.file(), "number", range.number()))
                                .toList());
    }
}
