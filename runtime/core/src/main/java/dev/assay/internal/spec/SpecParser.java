package dev.assay.internal.spec;

import dev.assay.api.UsageException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;

/** Parses {@code id@k:key=value,key="a,b",next_id}. Inside quotes, a quote is written twice. */
final class SpecParser {
    private final String text;
    private final List<Spec> specs = new ArrayList<>();
    private int position;

    SpecParser(String text) {
        this.text = text;
    }

    List<Spec> parse() {
        do {
            String word = readUntil(",:@=");
            if (accept('=')) {
                if (specs.isEmpty()) {
                    throw error(
                            "the option " + word + " comes before any metric. Write it as METRIC:" + word + "=VALUE");
                }
                put(word, readValue());
            } else {
                readMetric(word);
            }
        } while (accept(','));
        if (position < text.length()) {
            throw error("a comma was expected at character " + (position + 1));
        }
        return specs;
    }

    private void readMetric(String id) {
        if (id.isEmpty()) {
            throw error("a metric's id is missing. Name one, such as bleu");
        }
        if (!specs.isEmpty() && Character.isDigit(id.charAt(0))) {
            throw error("a value that holds a comma needs double quotes, as in 'bleu:weights=\"0.75,0.25\"'");
        }
        specs.add(new Spec(id, new LinkedHashMap<>()));
        if (accept('@')) {
            put("k", readUntil(",:"));
        }
        if (accept(':')) {
            String name = readUntil(",=");
            if (!accept('=')) {
                throw error(
                        "an option needs a value, as in " + id + ":" + (name.isEmpty() ? "OPTION" : name) + "=VALUE");
            }
            put(name, readValue());
        }
    }

    private void put(String name, String value) {
        if (specs.get(specs.size() - 1).options().put(name, value) != null) {
            throw error("the option " + name + " is given twice. Keep one");
        }
    }

    private String readValue() {
        skipSpaces();
        if (!accept('"')) {
            return readUntil(",");
        }
        StringBuilder value = new StringBuilder();
        while (true) {
            int close = text.indexOf('"', position);
            if (close < 0) {
                throw error("a double quote is never closed");
            }
            value.append(text, position, close);
            position = close + 1;
            if (!accept('"')) {
                skipSpaces();
                return value.toString();
            }
            value.append('"');
        }
    }

    private String readUntil(String stops) {
        int start = position;
        while (position < text.length() && stops.indexOf(text.charAt(position)) < 0) {
            position++;
        }
        return text.substring(start, position).strip();
    }

    private void skipSpaces() {
        while (position < text.length() && text.charAt(position) == ' ') {
            position++;
        }
    }

    private boolean accept(char c) {
        boolean found = position < text.length() && text.charAt(position) == c;
        position += found ? 1 : 0;
        return found;
    }

    private UsageException error(String problem) {
        return new UsageException("in the metric spec \"" + text + "\", " + problem + ".");
    }
}
