package dev.assay.internal.extract;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What is done to a row's texts before any metric sees them. */
public record Extraction(Rules prediction, Rules references) {
    public static final Extraction NONE = new Extraction(Rules.NONE, Rules.NONE);

    /** Returns the rules as a report records them, under their names in a request. A side with none is left out. */
    public Map<String, List<String>> byMember() {
        Map<String, List<String>> members = new LinkedHashMap<>();
        if (!prediction.isEmpty()) {
            members.put("extract", prediction.names());
        }
        if (!references.isEmpty()) {
            members.put("extract_references", references.names());
        }
        return members;
    }
}
