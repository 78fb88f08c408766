package dev.assay.python;

import dev.assay.Input;
import dev.assay.RequestFile;
import dev.assay.api.Members;
import dev.assay.api.UsageException;
import dev.assay.wire.Wire;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.function.Supplier;

/** One call from Python: its JSON members, and the parts that follow them. Each part is taken once, in order. */
final class Call {
    final Members members;
    final long started = System.nanoTime();
    private final Queue<Supplier<byte[]>> parts;

    Call(Queue<Supplier<byte[]>> parts) {
        this(Wire.read(parts.remove().get(), "the options"), parts);
    }

    private Call(Object tree, Queue<Supplier<byte[]>> parts) {
        this.members = new Members(tree, IllegalArgumentException::new);
        this.parts = parts;
    }

    @SuppressWarnings("unchecked") // JSON's keys are strings.
    Map<String, ?> request() {
        return (Map<String, ?>) members.object("request").values();
    }

    RequestFile config() {
        return RequestFile.read(paths("config").get(0));
    }

    byte[] nextPart() {
        return parts.remove().get();
    }

    List<Path> paths(String name) {
        try {
            return members.texts(name).stream().map(Path::of).toList();
        } catch (InvalidPathException e) {
            throw new UsageException("\"" + e.getInput() + "\" is not a path: " + e.getReason() + ".");
        }
    }

    /** Returns the call's one input. */
    Input input() {
        return inputs("inputs").get(0);
    }

    /** Returns where the call's one input starts in its corpus, if the caller said. */
    Optional<Long> firstRow() {
        return members.objects("inputs").get(0).find("first_row", Number.class).map(Number::longValue);
    }

    List<Input> inputs(String name) {
        List<Input> inputs = new ArrayList<>();
        for (Object description : members.list(name)) {
            inputs.add(new Call(description, parts).describedInput());
        }
        return inputs;
    }

    /** Reads what {@code _inputs.py} wrote. */
    private Input describedInput() {
        Input input =
                switch (members.text("kind")) {
                    case "predictions" -> listed(new TextRows(column("prediction"), null));
                    case "pairs" -> Input.rows(new TextRows(column("prediction"), column("reference")));
                    case "rows" -> listed(new JsonRows(column("object")));
                    case "json" -> Input.stream(members.text("file"), new ByteArrayInputStream(nextPart()));
                    case "files" ->
                        Input.concat(paths("paths").stream().map(Input::file).toList());
                    default -> throw new IllegalArgumentException(members.text("kind"));
                };
        if (members.has("references")) {
            input = input.withReferences(inputs("references").toArray(new Input[0]));
        }
        if (members.has("qrels")) {
            input = input.withQrels(inputs("qrels").get(0));
        }
        return members.has("name") ? input.named(members.text("name")) : input;
    }

    /** The engine joins only files, so rows that are to meet a file's references or judgments become JSON Lines. */
    private Input listed(List<? extends Map<String, ?>> rows) {
        if (!members.has("references") && !members.has("qrels")) {
            return Input.rows(rows);
        }
        ByteArrayOutputStream lines = new ByteArrayOutputStream();
        for (int i = 0; i < rows.size(); i++) {
            lines.writeBytes(rows instanceof JsonRows sent ? sent.bytes(i) : Wire.write(rows.get(i)));
            lines.write('\n');
        }
        return Input.stream(members.text("name") + ".jsonl", new ByteArrayInputStream(lines.toByteArray()));
    }

    private Column column(String name) {
        return new Column(members.object("blocks").counts(name), parts::remove);
    }
}
