package dev.assay.metrics.judge;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.jr.ob.JSON;
import java.io.IOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the JSON object in a reply. Where the endpoint does not enforce the format, models wrap it and bend it. */
final class Grades {
    private static final Tree NONE = new Tree(null);

    private static final Pattern THOUGHT_START = Pattern.compile("<(think|thinking|reasoning)>");
    private static final String END_OF_THOUGHT = "</think>";
    private static final Pattern CODE_FENCE = Pattern.compile("```(?:json)?(.*)```", Pattern.DOTALL);

    /** The row is sent as JSON, so a quote in it has a backslash. */
    private static final Pattern SCORE_IN_ROW = Pattern.compile("score\\\\*+[\"']\\s*+:");

    private static final Pattern SCORE = Pattern.compile("[\"']score[\"']\\s*+:");
    private static final Pattern OBJECT_START = Pattern.compile("\\{\\s*+([\"']|/[/*])");

    /** As in LaTeX or a Windows path. The parser forgives any other bad escape. */
    private static final Pattern BAD_UNICODE_ESCAPE = Pattern.compile("(?<!\\\\)\\\\u(?!\\p{XDigit}{4})");

    private static final JsonFactory LENIENT = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS)
            .enable(JsonReadFeature.ALLOW_BACKSLASH_ESCAPING_ANY_CHARACTER)
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS)
            .enable(JsonReadFeature.ALLOW_YAML_COMMENTS)
            .enable(JsonReadFeature.ALLOW_SINGLE_QUOTES)
            .enable(JsonReadFeature.ALLOW_TRAILING_COMMA)
            .build();

    private Grades() {}

    /** Returns a tree with no value unless the reply has exactly one grade. {@code row} is what the judge was shown. */
    static Tree find(String reply, String row) {
        String text = withoutThoughts(reply.strip());
        Matcher fenced = CODE_FENCE.matcher(text);
        text = fenced.matches() ? fenced.group(1).strip() : text;
        Tree strict = Tree.parse(text);
        if (strict.value() != null) {
            return strict;
        }
        Matcher start = OBJECT_START.matcher(text);
        if (SCORE.matcher(text).results().count() != 1 || !start.find()) {
            return NONE;
        }
        String rest = BAD_UNICODE_ESCAPE.matcher(text.substring(start.start())).replaceAll("u");
        try (JsonParser parser = LENIENT.createParser(rest)) {
            Tree object = new Tree(JSON.std.anyFrom(parser));
            boolean amongWords = start.start() > 0 || parser.currentLocation().getCharOffset() < rest.length();
            // The judge may be quoting a grade that the row gave itself.
            return amongWords && SCORE_IN_ROW.matcher(row).find() ? NONE : object;
        } catch (IOException malformed) {
            return NONE;
        }
    }

    /** Drops the reasoning that opens a reply. If its tag is never closed, the whole reply is reasoning. */
    private static String withoutThoughts(String reply) {
        String text = reply;
        Matcher thought = THOUGHT_START.matcher(text);
        // Some chat templates open the thought themselves, so the reply has only its end.
        if (!thought.lookingAt() && !text.startsWith("{") && !text.startsWith("`") && text.contains(END_OF_THOUGHT)) {
            return after(END_OF_THOUGHT, text);
        }
        while (thought.reset(text).lookingAt()) {
            text = after("</" + thought.group(1) + ">", text);
        }
        return text;
    }

    private static String after(String tag, String text) {
        int at = text.indexOf(tag);
        return at < 0 ? "" : text.substring(at + tag.length()).strip();
    }
}
