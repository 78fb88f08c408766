package dev.assay.metrics.models.internal.chat;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A Jinja template, rewritten so that Jinjava reads it as Jinja does. The two differ in whitespace, in escapes and in
 * some operators. Only the tags and functions that chat templates need get through.
 */
final class Translation {
    /** Starts the name of the variable that holds one of the {@link #texts}, and its index follows. */
    static final String TEXT = "__text";

    /** The variable whose methods are the functions that transformers adds. */
    static final String HOST = "__host";

    private static final Pattern OPENING = Pattern.compile("\\{([{%#])([-+]?)");
    private static final Pattern TOKEN = Pattern.compile(
            "(?s)\\s*+('(?:[^'\\\\]++|\\\\.)*+'|\"(?:[^\"\\\\]++|\\\\.)*+\"|\\d+\\.\\d+|\\w+|[=!<>]=|//|\\*\\*|[-+]?%}|\\S)");
    private static final Pattern ESCAPE = Pattern.compile("(?s)\\\\(u\\p{XDigit}{4}|x\\p{XDigit}{2}|.)");
    private static final Set<String> TAGS =
            Set.of("if", "elif", "else", "endif", "set", "endset", "endmacro", "break", "continue");
    private static final Set<String> KEYWORDS = Set.of("and", "or", "not", "in", "is", "if", "else");
    private static final Set<String> ENDS_NEGATION = Set.of("and", "or", "if", "else", ",", ":", ")", "]", "}");

    /** The template's plain text and its strings. They reach Jinjava as variables, so that it never parses them. */
    final List<String> texts = new ArrayList<>();

    /** The names of the filters and the tests that the template may use. */
    final Set<String> filters = new HashSet<>();

    final Set<String> tests = new HashSet<>();

    final String template;

    private final String source;
    private final StringBuilder out = new StringBuilder();
    private final Set<String> functions = new HashSet<>(Set.of("namespace", "range"));
    private int position;

    Translation(String original) {
        source = original.replaceAll("\\r\\n?", "\n").replaceFirst("\\n\\z", "");
        Pattern.compile("macro\\s+(\\w+)").matcher(source).results().forEach(macro -> functions.add(macro.group(1)));
        Matcher opening = OPENING.matcher(source);
        while (opening.find(position)) {
            boolean prints = opening.group(1).equals("{");
            text(
                    opening.start(),
                    opening.group(2).equals("-"),
                    !prints && opening.group(2).isEmpty());
            position = opening.end();
            if (opening.group(1).equals("#")) {
                skipComment();
            } else if (prints) {
                out.append("{{ (").append(expression(tokens())).append(") | string }}");
            } else {
                tag(tokens());
            }
            skipWhitespace(prints);
        }
        text(source.length(), false, false);
        template = out.toString();
    }

    /** transformers sets {@code lstrip_blocks}, under which a tag that starts its line takes the indent with it. */
    private void text(int end, boolean stripsAll, boolean stripsIndent) {
        String text = source.substring(position, end);
        int line = source.lastIndexOf('\n', end - 1) + 1;
        if (stripsAll) {
            text = text.stripTrailing();
        } else if (stripsIndent
                && line >= position
                && source.substring(line, end).isBlank()) {
            text = source.substring(position, line);
        }
        if (!text.isEmpty()) {
            out.append("{{ ").append(literal(text)).append(" }}");
        }
    }

    /** transformers sets {@code trim_blocks}, under which a tag takes the line feed after it. */
    private void skipWhitespace(boolean prints) {
        char control = source.charAt(position - 3);
        while (control == '-' && position < source.length() && Character.isWhitespace(source.charAt(position))) {
            position++;
        }
        if (!prints && control != '+' && source.startsWith("\n", position)) {
            position++;
        }
    }

    private void skipComment() {
        int end = source.indexOf("#}", position);
        if (end < 0) {
            throw new Unsupported("a comment that is never closed");
        }
        position = end + 2;
    }

    /** Reads to the end of a tag. Each run of strings becomes one variable. */
    private List<String> tokens() {
        List<String> tokens = new ArrayList<>();
        Matcher next = TOKEN.matcher(source);
        int braces = 0;
        while (next.region(position, source.length()).lookingAt()) {
            String token = next.group(1);
            position = next.end();
            if (token.endsWith("%}")) {
                return tokens;
            } else if (braces == 0
                    && (source.startsWith("}}", next.start(1)) || source.startsWith("-}}", next.start(1)))) {
                position = source.indexOf("}}", next.start(1)) + 2;
                return tokens;
            } else if (token.length() > 1 && "'\"".indexOf(token.charAt(0)) >= 0) {
                if (at(tokens, tokens.size() - 1).startsWith(TEXT)) {
                    texts.set(texts.size() - 1, texts.get(texts.size() - 1) + unquote(token));
                } else {
                    tokens.add(literal(unquote(token)));
                }
            } else if (token.startsWith("__")) {
                throw new Unsupported("the name " + token);
            } else {
                braces += token.equals("{") ? 1 : token.equals("}") ? -1 : 0;
                tokens.add(token);
            }
        }
        throw new Unsupported("a tag that is never closed");
    }

    private void tag(List<String> tokens) {
        String name = at(tokens, 0);
        List<String> rest = tokens.subList(Math.min(1, tokens.size()), tokens.size());
        if (name.equals("for")) {
            loop(rest);
        } else if (name.equals("endfor")) {
            out.append("{% endturn %}{% endfor %}");
        } else if (name.equals("macro")) {
            out.append("{% macro ").append(String.join("", rest)).append(" %}");
        } else if (TAGS.contains(name)) {
            out.append("{% ").append(name).append(' ').append(expression(rest)).append(" %}");
        } else if (!name.equals("generation") && !name.equals("endgeneration")) {
            throw new Unsupported("the tag " + name);
        }
    }

    /** Jinjava has no {@code for x in items if condition}, so a first loop picks the items. */
    private void loop(List<String> tokens) {
        int condition = end(tokens, 0, Set.of("if"));
        String head = expression(tokens.subList(0, condition));
        if (condition < tokens.size()) {
            String names = String.join(" ", tokens.subList(0, end(tokens, 0, Set.of("in"))));
            out.append("{% set __picked = namespace(items=[]) %}{% for " + head + " %}{% turn %}{% if "
                    + expression(tokens.subList(condition + 1, tokens.size()))
                    + " %}{% set __picked.items = __picked.items + ["
                    + (names.contains(",") ? "[" + names + "]" : names)
                    + "] %}{% endif %}{% endturn %}{% endfor %}");
            head = names + " in __picked.items";
        }
        out.append("{% for ").append(head).append(" %}{% turn %}");
    }

    private String expression(List<String> tokens) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < tokens.size(); i++) {
            String token = tokens.get(i);
            String before = at(tokens, i - 1);
            String after = at(tokens, i + 1);
            if (token.equals("|")) {
                filters.add(after);
            } else if (token.equals("is")) {
                tests.add(after.equals("not") ? at(tokens, i + 2) : after);
            }
            if (token.equals("not") && !before.equals("is") && !after.equals("in")) {
                // Jinjava would read "not a in b" as "(not a) in b".
                int end = end(tokens, i + 1, ENDS_NEGATION);
                text.append(" not (")
                        .append(expression(tokens.subList(i + 1, end)))
                        .append(')');
                i = end - 1;
            } else if (token.equals("=") && Set.of("(", ",").contains(at(tokens, i - 2))) {
                // Jinjava would read "f(a=b - 1)" as "f((a=b) - 1)".
                int end = end(tokens, i + 1, Set.of(",", ")"));
                text.append("=(").append(expression(tokens.subList(i + 1, end))).append(')');
                i = end - 1;
            } else if ((token.equals("==") || token.equals("!=")) && after.matches("[Tt]rue|[Ff]alse|[Nn]one")) {
                // Jinjava would convert the other side first, and so take empty text for false.
                text.append(token.equals("==") ? " is " : " is not ").append(after.toLowerCase(Locale.ROOT));
                i++;
            } else if (String.join("", tokens.subList(i, Math.min(i + 6, tokens.size())))
                    .equals("[::-1]")) {
                text.append(".reversed()");
                i += 5;
            } else if (!(token.equals(",") && (after.equals("]") || after.equals(")")))) {
                boolean joined = token.equals(".") || before.equals(".") || token.equals("(");
                text.append(joined ? "" : " ").append(name(before, token, after));
            }
        }
        return text.toString();
    }

    private String name(String before, String token, String after) {
        boolean called = after.equals("(") && Character.isJavaIdentifierStart(token.charAt(0));
        if (before.equals(".") && token.matches("\\d+")) {
            return "get(" + token + ")";
        } else if (!called || KEYWORDS.contains(token) || functions.contains(token)) {
            return KEYWORDS.contains(token) ? token + " " : token;
        }
        return Set.of(".", "|", "is", "not").contains(before) ? token : HOST + "." + token;
    }

    /** Returns where one of some tokens first stands outside all brackets. */
    private static int end(List<String> tokens, int start, Set<String> stops) {
        int end = start;
        for (int depth = 0; end < tokens.size() && (depth > 0 || !stops.contains(tokens.get(end))); end++) {
            depth += "([{".contains(tokens.get(end)) ? 1 : ")]}".contains(tokens.get(end)) ? -1 : 0;
        }
        return end;
    }

    private String literal(String text) {
        texts.add(text);
        return TEXT + (texts.size() - 1);
    }

    private static String unquote(String string) {
        return ESCAPE.matcher(string.substring(1, string.length() - 1)).replaceAll(escape -> {
            String code = escape.group(1);
            return Matcher.quoteReplacement(
                    switch (code) {
                        case "n" -> "\n";
                        case "t" -> "\t";
                        case "r" -> "\r";
                        case "\n" -> "";
                        case "\\", "'", "\"" -> code;
                        default -> {
                            if (code.length() == 1) {
                                throw new Unsupported("the escape " + escape.group());
                            }
                            yield Character.toString(Integer.parseInt(code.substring(1), 16));
                        }
                    });
        });
    }

    private static String at(List<String> tokens, int index) {
        return index >= 0 && index < tokens.size() ? tokens.get(index) : "";
    }
}
