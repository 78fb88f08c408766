package dev.assay.metrics.models.internal.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.api.AssayException;
import dev.assay.api.EnvironmentException;
import dev.assay.api.Option;
import dev.assay.api.Progress;
import dev.assay.api.Setup;
import dev.assay.api.UsageException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The files of one model. Only JSON, vocabularies and weights are ever read, and no code is run. */
public final class ModelFiles {
    static final String MAIN = "main";
    static final String CONFIG = "config.json";

    /** The files that hold the weights or name their shards, in the order in which transformers prefers them. */
    static final List<String> WEIGHTS = List.of(
            "model.safetensors", "model.safetensors.index.json", "pytorch_model.bin", "pytorch_model.bin.index.json");

    private static final String ADAPTER = "adapter_config.json";
    private static final Pattern SHARD = Pattern.compile("\\w[\\w.-]*\\.(safetensors|bin)");
    private static final Pattern EXTRA = Pattern.compile("(\\w[\\w.-]*/){0,4}\\w[\\w.-]*\\.json");
    private static final long MAX_TEXT_BYTES = 256 << 20;

    private final String name;
    private final Source source;
    private final Function<String, String> pinner;
    private final Map<String, Boolean> looked = new ConcurrentHashMap<>();
    private final Set<String> extras = ConcurrentHashMap.newKeySet();
    private volatile boolean pinned;

    private ModelFiles(String name, Source source, Function<String, String> pinner) {
        this.name = name;
        this.source = source;
        this.pinner = pinner;
    }

    /** Finds the model that a spec names. Files are downloaded as they are asked for. */
    public static ModelFiles open(Setup setup, Option<String> model, Option<String> revision, Option<String> digest) {
        String name = setup.get(model);
        setup.checkModel(name);
        Environment environment = Environment.current();
        Optional<Path> folder = folderNamed(name, environment);
        if (folder.isEmpty()) {
            if (setup.isGiven(digest)) {
                throw new UsageException("digest is for a model folder, and there is no folder \"" + name + "\".");
            }
            Source hub = new HubSource(environment, name, setup.find(revision).orElse(MAIN), false, setup.progress());
            return new ModelFiles(name, hub, commit -> setup.resolve(revision, commit));
        }
        if (setup.isGiven(revision)) {
            throw new UsageException("revision is for a hub model, and \"" + name + "\" is a folder here. Drop it.");
        }
        return new ModelFiles(name, new FolderSource(folder.get(), environment), actual -> {
            if (!setup.find(digest).orElse(actual).equals(actual)) {
                throw new UsageException("the files in " + name + " have digest=" + actual + ", not "
                        + setup.get(digest) + ", so this is another model. Drop digest to score with it.");
            }
            return setup.resolve(digest, actual);
        });
    }

    /** Finds a model on the hub. With {@code refresh}, a cached branch is brought up to date and mended. */
    public static ModelFiles onHub(
            Environment environment, String name, String revision, boolean refresh, Progress progress) {
        return new ModelFiles(name, new HubSource(environment, name, revision, refresh, progress), commit -> commit);
    }

    /** Returns the name that the user gave. */
    public String name() {
        return name;
    }

    /** Returns the folder that holds the files. */
    public Path folder() {
        return source.folder();
    }

    /** Returns whether the model has a file, which then counts among those that {@link #pin} covers. */
    public boolean has(String file) {
        return looked.computeIfAbsent(file, source::fetch);
    }

    /** Returns the error for a file that the model needs and lacks. */
    public AssayException missing(String file, String advice) {
        return source.missing(file, advice);
    }

    /** Returns the error for a file that cannot be used. */
    public AssayException damaged(String file, String problem) {
        return new EnvironmentException(
                folder().resolve(file) + " is damaged: " + problem + ". " + source.repairAdvice());
    }

    /** Returns {@code config.json}. */
    public Settings config() {
        if (!has(CONFIG)) {
            throw missing(CONFIG, "Name a model that transformers saved.");
        }
        return json(CONFIG);
    }

    /** Returns a JSON file's object, which is empty if there is no such file. */
    public Settings json(String file) {
        return Settings.parse(has(file) ? text(file) : "{}", problem -> damaged(file, problem));
    }

    /** Returns what {@link #json} does, but leaves the file out of what {@link #pin} covers. */
    public Settings peek(String file) {
        return Settings.parse(source.fetch(file) ? text(file) : "{}", problem -> damaged(file, problem));
    }

    /** Returns the content of a file that the model has. */
    public String text(String file) {
        try {
            return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes(file))).toString();
        } catch (CharacterCodingException e) {
            throw damaged(file, "it is not UTF-8 text");
        }
    }

    /** Returns the bytes of a file that the model has, other than its weights. */
    public byte[] bytes(String file) {
        Path path = folder().resolve(file);
        try {
            if (Files.size(path) > MAX_TEXT_BYTES) {
                throw damaged(file, "it is larger than " + (MAX_TEXT_BYTES >> 20) + " MB");
            }
            return Files.readAllBytes(path);
        } catch (IOException e) {
            throw new EnvironmentException("cannot read " + path + " (" + e + ").", e);
        }
    }

    /** Returns the names of the weights files, after downloading them if need be. */
    public List<String> weights() {
        if (Files.exists(folder().resolve(ADAPTER))) {
            throw new UsageException(name + " has an " + ADAPTER + ", and Assay would score without the adapter. Merge"
                    + " it with PEFT's merge_and_unload and save the result in a folder of its own.");
        }
        String first = WEIGHTS.stream()
                .filter(this::has)
                .findFirst()
                .orElseThrow(() -> missing(
                        "model.safetensors or pytorch_model.bin",
                        "Name a model that transformers saved from PyTorch."));
        if (!first.endsWith(".json")) {
            return List.of(first);
        }
        Settings shardOfTensor = json(first).object("weight_map");
        Set<String> shards = new TreeSet<>();
        for (String tensor : shardOfTensor.keys()) {
            shards.add(shardOfTensor.text(tensor));
        }
        String kind = first.contains("safetensors") ? "safetensors" : "bin";
        for (String shard : shards) {
            if (!SHARD.matcher(shard).matches() || !shard.endsWith(kind)) {
                throw damaged(first, "it names a file that is not a " + kind + " file beside it");
            } else if (!has(shard)) {
                throw missing(shard, "Its index names that file.");
            }
        }
        return List.copyOf(shards);
    }

    /**
     * Returns a JSON file that a metric reads for itself, which {@link #pin} then covers. Its absence changes what the
     * metric does, so a cache that cannot tell is an error.
     */
    public Optional<Object> extra(String file) {
        if (!EXTRA.matcher(file).matches()) {
            throw new IllegalArgumentException(file + " is not a JSON file within a model");
        } else if (pinned) {
            throw new IllegalStateException("read " + file + " before loading the model, so that its digest covers it");
        } else if (source.fetch(file)) {
            extras.add(file);
            return Optional.ofNullable(Settings.parseValue(text(file), problem -> damaged(file, problem)));
        } else if (!source.surelyLacks(file)) {
            throw missing(file, "");
        }
        return Optional.empty();
    }

    /** Returns a text file that only some metrics read, which {@link #pin} then covers. */
    public Optional<String> extraText(String file) {
        if (!source.fetch(file)) {
            return Optional.empty();
        }
        extras.add(file);
        return Optional.of(text(file));
    }

    /** Records in the signature, and returns, the commit or the digest of all the files found so far. */
    public String pin() {
        pinned = true;
        return pinner.apply(source.pin(Stream.concat(found(), extras.stream()).toList()));
    }

    /** Returns what {@link #pin} would without the extra files, so that metrics which differ in those share weights. */
    public String identity() {
        return source.pin(found().toList());
    }

    private Stream<String> found() {
        return looked.keySet().stream().filter(this::has);
    }

    private static Optional<Path> folderNamed(String name, Environment environment) {
        try {
            return Optional.of(environment.expand(name)).filter(Files::isDirectory);
        } catch (InvalidPathException notAPath) {
            return Optional.empty();
        }
    }
}
