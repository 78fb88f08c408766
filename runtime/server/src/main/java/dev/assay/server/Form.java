package dev.assay.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.Input;
import dev.assay.Request;
import dev.assay.api.UsageException;
import dev.assay.wire.Wire;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.fileupload.FileItemIterator;
import org.apache.commons.fileupload.FileItemStream;
import org.apache.commons.fileupload.FileUpload;
import org.apache.commons.fileupload.FileUploadBase;
import org.apache.commons.fileupload.FileUploadException;
import org.apache.commons.fileupload.InvalidFileNameException;
import org.apache.commons.fileupload.MultipartStream;
import org.apache.commons.fileupload.RequestContext;
import org.jspecify.annotations.Nullable;

/** Makes a job of a form's parts: files of rows, their {@code references} or {@code qrels}, and the settings. */
final class Form {
    private static final int MOST_PARTS = 1000;
    private static final int MOST_SETTINGS_BYTES = 1 << 20;
    private static final int MOST_HEADER_BYTES = 4096;

    private final Path folder;
    private final Budget.Claim memory;
    private final List<Input> files = new ArrayList<>();
    private final List<Input> references = new ArrayList<>();
    private final List<Input> qrels = new ArrayList<>();
    private final List<String> metrics = new ArrayList<>();
    private final Map<String, @Nullable Object> settings = new HashMap<>();

    Form(Path folder, Budget.Claim memory) {
        this.folder = folder;
        this.memory = memory;
    }

    void read(String contentType, InputStream in) throws IOException {
        FileUpload parser = new FileUpload();
        parser.setPartHeaderSizeMax(MOST_HEADER_BYTES);
        try {
            FileItemIterator parts = parser.getItemIterator(new Received(contentType, in));
            for (int count = 0; parts.hasNext(); count++) {
                if (count == MOST_PARTS) {
                    throw Refusal.tooLarge(
                            "the form has more than the limit of " + MOST_PARTS + " parts. Join the files first.");
                }
                take(parts.next(), folder.resolve(String.valueOf(count)));
            }
        } catch (FileUploadException
                | FileUploadBase.FileUploadIOException
                | MultipartStream.MalformedStreamException
                | InvalidFileNameException e) {
            throw Refusal.badInput(
                    "the form is damaged or cut short. Send it as curl -F file=@rows.jsonl does, and leave Content-Type to the client.");
        }
    }

    Job job() {
        if (files.isEmpty()) {
            throw new UsageException("the form has no file of rows. Send one as curl -F file=@rows.jsonl does.");
        }
        if (qrels.size() > 1 || (!qrels.isEmpty() && !references.isEmpty())) {
            throw new UsageException("the form can have \"references\", or one \"qrels\". Leave the others out.");
        }
        if (settings.containsKey("rows") || settings.containsKey("systems")) {
            throw new UsageException(
                    "the form has rows in its \"request\" as well as in a file. Send one or the other.");
        }
        if (!metrics.isEmpty()) {
            set("metrics", metrics);
        }
        return new Job(
                Request.fromMap(settings),
                () -> withGold(Input.concat(files)),
                () -> files.stream().map(this::withGold).toList(),
                Footprint.ROWS_OF_A_FILE);
    }

    private void take(FileItemStream part, Path copy) throws IOException {
        String field = part.getFieldName();
        try (InputStream in = part.openStream()) {
            if (field.equals("request")) {
                Wire.read(settingsIn(in), "the form's \"request\"").forEach(this::set);
            } else if (field.equals("metrics")) {
                metrics.add(new String(settingsIn(in), UTF_8));
            } else if (part.isFormField()) {
                throw new UsageException(
                        "the form's \"" + field
                                + "\" is no file. Put @ before a file's name for curl -F, and send settings as JSON in \"request\".");
            } else {
                List<Input> inputs = inputsNamed(field);
                Files.copy(in, copy);
                String name = part.getName().isBlank() ? field : part.getName();
                inputs.add(Input.of(new UploadedFile(name, copy, Files.size(copy))));
            }
        }
    }

    /** Read as more rows, a part such as "baseline" or "reference" would change the score or the verdict in silence. */
    private List<Input> inputsNamed(String field) {
        return switch (field) {
            case "file" -> files;
            case "references" -> references;
            case "qrels" -> qrels;
            default ->
                throw new UsageException(
                        "the form has an unknown part \"" + field + "\". Name each file of rows \"file\","
                                + " with a comparison's baseline first. The other parts are references, qrels, metrics and request.");
        };
    }

    private byte[] settingsIn(InputStream in) throws IOException {
        byte[] bytes = in.readNBytes(MOST_SETTINGS_BYTES + 1);
        if (bytes.length > MOST_SETTINGS_BYTES) {
            throw Refusal.tooLarge("the form's settings are larger than the limit of 1 MiB. Send the rows as a file.");
        }
        memory.add(Footprint.ofParsing(bytes));
        return bytes;
    }

    private void set(String member, @Nullable Object value) {
        if (settings.put(member, value) != null) {
            throw new UsageException("the form gives \"" + member + "\" twice. Keep one.");
        }
    }

    private Input withGold(Input system) {
        if (!qrels.isEmpty()) {
            return system.withQrels(qrels.get(0));
        }
        return references.isEmpty() ? system : system.withReferences(references.toArray(Input[]::new));
    }

    private record Received(String getContentType, InputStream getInputStream) implements RequestContext {
        @Override
        public String getCharacterEncoding() {
            return UTF_8.name();
        }

        @Override
        @SuppressWarnings("deprecation") // The interface demands it.
        public int getContentLength() {
            return -1;
        }
    }
}
