package dev.assay.python;

import dev.assay.Input;
import dev.assay.Json;
import dev.assay.api.UsageException;
import java.io.ByteArrayInputStream;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;

/** One call from Python: its JSON members, and the parts that follow them. Each part is taken once, in order. */
final class Call {
    private final Map<String, ?> members;
    private final Queue<byte[]> parts;

    Call(Queue<byte[]> parts) {
        this(Json.read(parts.remove(), "the options"), parts);
    }

    private Call(Map<String, ?> members, Queue<byte[]> parts) {
        this.members = members;
        this.parts = parts;
    }

    boolean has(String name) {
        return members.get(name) != null;
    }

    String text(String name) {
        return (String) member(name);
    }

    long number(String name) {
        return ((Number) member(name)).longValue();
    }

    List<?> list(String name) {
        return (List<?>) member(name);
    }

    List<String> texts(String name) {
        return list(name).stream().map(String.class::cast).toList();
    }

    @SuppressWarnings("unchecked") // JSON's keys are strings.
    Map<String, ?> object(String name) {
        return (Map<String, ?>) member(name);
    }

    byte[] nextPart() {
        return parts.remove();
    }

    List<Path> paths(String name) {
        try {
            return list(name).stream().map(path -> Path.of((String) path)).toList();
        } catch (InvalidPathException e) {
            throw new UsageException("\"" + e.getInput() + "\" is not a path: " + e.getReason() + ".");
        }
    }

    /** Returns the call's one input. */
    Input input() {
        return inputs("inputs").get(0);
    }

    @SuppressWarnings("unchecked") // JSON's keys are strings.
    List<Input> inputs(String name) {
        List<Input> inputs = new ArrayList<>();
        for (Object description : list(name)) {
            inputs.add(new Call((Map<String, ?>) description, parts).describedInput());
        }
        return inputs;
    }

    /** Reads what {@code _inputs.py} wrote. */
    private Input describedInput() {
        Input input =
                switch (text("kind")) {
                    case "predictions" -> Input.rows(new TextRows(nextPart(), null));
                    case "pairs" -> Input.rows(new TextRows(nextPart(), nextPart()));
                    case "rows" -> Input.rows(new JsonRows(nextParts(number("parts"))));
                    case "json" -> Input.stream(text("file"), new ByteArrayInputStream(nextPart()));
                    case "files" ->
                        Input.concat(paths("paths").stream().map(Input::file).toList());
                    default -> throw new IllegalArgumentException(text("kind"));
                };
        if (has("references")) {
            input = input.withReferences(inputs("references").toArray(new Input[0]));
        }
        if (has("qrels")) {
            input = input.withQrels(inputs("qrels").get(0));
        }
        if (has("first_row")) {
            input = input.startingAt(number("first_row"));
        }
        return has("name") ? input.named(text("name")) : input;
    }

    private List<byte[]> nextParts(long count) {
        List<byte[]> taken = new ArrayList<>();
        while (taken.size() < count) {
            taken.add(nextPart());
        }
        return taken;
    }

    private Object member(String name) {
        return Objects.requireNonNull(members.get(name), name);
    }
}
