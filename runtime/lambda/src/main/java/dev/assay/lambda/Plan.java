package dev.assay.lambda;

import dev.assay.api.Members;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;

/**
 * How an order is shared among the children of the Distributed Map.
 *
 * @param step about how many bytes a range has
 * @param metrics the specs. With none, the surveys choose them; a plan from before release 0.3.0 always has some
 */
record Plan(long step, List<String> metrics, List<Range> ranges) {
    /** Each file costs a request to S3, however small it is. */
    static final int FILES_IN_A_RANGE = 250;

    /** Each range adds up to two parts to the file of rows, and S3 allows that file 10,000. */
    private static final int MOST_RANGES = 4000;

    /**
     * One child's share.
     *
     * @param file the index of its first file
     * @param number how many whole files it has, or else its index among the parts that the engine splits its file into
     */
    record Range(boolean wholeFiles, int file, int number) {
        boolean continuesFile() {
            return !wholeFiles && number > 0;
        }
    }

    /** Returns the bytes in a range, which are more than wanted if there would be too many ranges. */
    static long step(Corpus input, long wanted) {
        // Leaves room for the ends of files: a step of bytes may make up to three ranges, and small files 400 more.
        long room = input.files().size() == 1 ? input.size() : 4 * input.size();
        return Math.max(wanted, room / MOST_RANGES + 1);
    }

    /** Gathers small files into ranges, and cuts up the large ones whose format allows it. */
    static List<Range> cut(List<StoredFile> files, long step, ToIntFunction<StoredFile> countParts) {
        List<Range> ranges = new ArrayList<>();
        int waiting = 0;
        long bytes = 0;
        for (int index = 0; index < files.size(); index++) {
            StoredFile file = files.get(index);
            if (waiting > 0 && (bytes + file.size() > step || waiting == FILES_IN_A_RANGE)) {
                ranges.add(new Range(true, index - waiting, waiting));
                waiting = 0;
                bytes = 0;
            }
            int parts = file.size() > step ? countParts.applyAsInt(file) : 1;
            if (parts == 1) {
                waiting++;
                bytes += file.size();
            } else {
                for (int part = 0; part < parts; part++) {
                    ranges.add(new Range(false, index, part));
                }
            }
        }
        if (waiting > 0) {
            ranges.add(new Range(true, files.size() - waiting, waiting));
        }
        return ranges;
    }

    static Plan load(Members stored, Corpus input) {
        long step = stored.count("step");
        // Release 0.1.0 cut one file, by lines, and stored no list. Release 0.2.0 called a part LINES or GROUPS.
        List<Range> ranges = stored.has("ranges")
                ? stored.objects("ranges").stream()
                        .map(range -> new Range(
                                range.text("kind").equals("FILES"),
                                Math.toIntExact(range.count("file")),
                                Math.toIntExact(range.count("number"))))
                        .toList()
                : IntStream.range(0, Math.toIntExact((input.size() + step - 1) / step))
                        .mapToObj(part -> new Range(false, 0, part))
                        .toList();
        return new Plan(step, stored.texts("metrics"), ranges);
    }

    long partsOf(int file) {
        return ranges.stream()
                .filter(range -> !range.wholeFiles() && range.file() == file)
                .count();
    }

    Map<String, Object> store() {
        return Map.of(
                "step", step,
                "metrics", metrics,
                "ranges",
                        ranges.stream()
                                .map(range -> Map.of(
                                        "kind",
                                        range.wholeFiles() ? "FILES" : "PART",
                                        "file",
                                        range.file(),
                                        "number",
                                        range.number()))
                                .toList());
    }
}
