package dev.assay.metrics.math;

import java.util.List;

/** Writes a tree out for a person, with brackets that show how it was grouped. */
final class Description {
    private static final int MOST_CHARACTERS = 4000;

    private final StringBuilder out = new StringBuilder();

    private Description() {}

    static String of(Node node) {
        Description description = new Description();
        description.write(node);
        return description.out.length() > MOST_CHARACTERS
                ? description.out.substring(0, MOST_CHARACTERS) + "…"
                : description.out.toString();
    }

    private void write(Node node) {
        if (out.length() > MOST_CHARACTERS) {
            return;
        }
        List<Node> parts = node.parts();
        String text = node.text();
        switch (node.kind()) {
            case NUMBER -> out.append(node.value());
            case ROUNDED, VARIABLE, CONSTANT -> out.append(text);
            case INFINITY -> out.append(text).append('∞');
            case WORDS -> out.append('"').append(text).append('"');
            case SUM -> operands("", parts, " + ", "");
            case PRODUCT -> operands("", parts, " × ", "");
            case NEGATIVE -> operands("-", parts, "", "");
            case RECIPROCAL -> operands("1/", parts, "", "");
            case POWER -> operands("", parts, "^", "");
            case PERCENT -> operands("", parts, "", "%");
            case DEGREES -> operands("", parts, "", "°");
            case RATIO -> operands("", parts, ":", "");
            case SET_OPERATION -> operands("", parts, " " + text + " ", "");
            case FUNCTION, SERIES -> items(text + "(", parts, ", ", ")");
            case QUANTITY -> items("", parts, "", " [" + text + "]");
            case TWO_WAYS -> items("", parts, ", also given as ", "");
            case LIST -> items("in any order: ", parts, text.equals(",") ? ", " : " " + text + " ", "");
            case SET -> items("{", parts, ", ", "}");
            case BRACKETS -> items(text.substring(0, 1), parts, ", ", text.substring(1));
            case MATRIX -> items("matrix(", parts, ", ", ")");
            case RELATION -> {
                for (int i = 0; i < parts.size(); i++) {
                    out.append(i == 0 ? "" : " " + text.charAt(i - 1) + " ");
                    write(parts.get(i));
                }
            }
        }
    }

    private void operands(String before, List<Node> parts, String between, String after) {
        out.append(before);
        for (int i = 0; i < parts.size(); i++) {
            Node part = parts.get(i);
            boolean bare =
                    switch (part.kind()) {
                        case NUMBER -> part.value().isInteger();
                        case ROUNDED, VARIABLE, CONSTANT, FUNCTION, BRACKETS, SET -> true;
                        default -> false;
                    };
            items((i == 0 ? "" : between) + (bare ? "" : "("), List.of(part), "", bare ? "" : ")");
        }
        out.append(after);
    }

    private void items(String before, List<Node> parts, String between, String after) {
        out.append(before);
        for (int i = 0; i < parts.size(); i++) {
            out.append(i == 0 ? "" : between);
            write(parts.get(i));
        }
        out.append(after);
    }
}
