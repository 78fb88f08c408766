package dev.assay.internal.spec;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** One metric as a user wrote it: an id, and options that are still text. */
public record Spec(String id, Map<String, String> options) {
    /** Parses several texts, each of which may hold several specs. */
    public static List<Spec> parse(List<String> texts) {
        List<Spec> specs = new ArrayList<>();
        for (String text : texts) {
            specs.addAll(new SpecParser(text).parse());
        }
        return specs;
    }

    /** Writes the spec so that the parser reads it back. */
    public String text() {
        StringJoiner text = new StringJoiner(",", id + ":", "").setEmptyValue(id);
        for (Map.Entry<String, String> option : options.entrySet()) {
            text.add(option.getKey() + "=" + quote(option.getValue()));
        }
        return text.toString();
    }

    /** Writes an option's value so that the parser reads it back. */
    public static String quote(String value) {
        boolean plain =
                !value.isEmpty() && value.indexOf(',') < 0 && value.indexOf('"') < 0 && value.equals(value.strip());
        return plain ? value : '"' + value.replace("\"", "\"\"") + '"';
    }
}
