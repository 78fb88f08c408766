package dev.assay.metrics.judge;

import dev.assay.api.Descriptor;
import dev.assay.api.Field;
import dev.assay.api.Metric;
import dev.assay.api.Option;
import dev.assay.api.Scorer;
import dev.assay.api.Setup;
import dev.assay.api.UsageException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Asks a chat model to grade each row from 1 to 5, or to choose between its prediction and its reference. */
public final class Judge implements Metric {
    private static final Option<String> MODEL = Option.text("model", "the endpoint's name for the judge");
    private static final Option<Rubric> RUBRIC = Option.of(
            "rubric", "what to grade; correctness unless criteria is given", Rubric.NAMES, Rubric::named, Rubric::name);
    private static final Option<String> CRITERIA = Option.text("criteria", "your own words, in place of a rubric");
    private static final Option<String> DIGEST = Option.text("digest", "digest of the wording that the judge gets");
    private static final Option<Integer> CONCURRENCY = Option.integer("concurrency", "calls at once", 1, 1024)
            .withDefault(8)
            .outsideSignature();
    private static final Option<Integer> TIMEOUT = Option.integer("timeout", "seconds to wait for one answer", 1, 3600)
            .withDefault(60)
            .outsideSignature();

    /** Each call takes a thread, so on a server this caps the concurrency that a request may ask for. */
    private static final int MOST_CALLS_FOR_OTHERS = 64;

    private final Map<String, String> environment;
    private final Duration firstPause;

    /** Creates the metric. */
    public Judge() {
        this(System.getenv(), Duration.ofMillis(500));
    }

    Judge(Map<String, String> environment, Duration firstPause) {
        this.environment = environment;
        this.firstPause = firstPause;
    }

    @Override
    public Descriptor describe() {
        return Descriptor.builder(API_LEVEL, "judge", "A chat model's grade, by a rubric or by your criteria")
                .requires(Field.PREDICTION)
                .reads(Field.REFERENCES, Rubric.PROMPT, Rubric.CONTEXT)
                .options(MODEL, RUBRIC, CRITERIA, DIGEST, CONCURRENCY, TIMEOUT)
                .build();
    }

    @Override
    public Scorer open(Setup setup) {
        Question question = new Question(model(setup), rubric(setup));
        if (!setup.find(DIGEST).orElse(question.digest()).equals(question.digest())) {
            throw new UsageException("the wording has digest=" + question.digest() + ", not " + setup.get(DIGEST)
                    + ", so the scores would differ. Drop digest= and score everything again.");
        }
        setup.resolve(DIGEST, question.digest());
        Map<String, String> headers = Headers.of(setup.secret("ASSAY_JUDGE_KEY"), variable("ASSAY_JUDGE_HEADERS"));
        Endpoint endpoint = new Endpoint(environment, headers, Duration.ofSeconds(setup.get(TIMEOUT)));
        Conversation conversation = new Conversation(endpoint, firstPause, !setup.servesOthers());
        int calls = setup.get(CONCURRENCY);
        return new JudgeScorer(
                question,
                conversation,
                new AnswerCache(cacheFolder(), endpoint.address()),
                setup.servesOthers() ? Math.min(calls, MOST_CALLS_FOR_OTHERS) : calls);
    }

    private String model(Setup setup) {
        Optional<String> model = setup.find(MODEL);
        List<String> listed = Arrays.stream(variable("ASSAY_JUDGE_MODELS").split(",", -1))
                .map(String::strip)
                .filter(name -> !name.isEmpty())
                .toList();
        if (setup.servesOthers() && model.filter(listed::contains).isEmpty()) {
            throw new UsageException(model.map(name -> "the model \"" + name + "\" is not allowed here. ")
                            .orElse("")
                    + (listed.isEmpty() ? "No judge is allowed" : "Give model= one of " + String.join(", ", listed))
                    + "; whoever runs this service can add one to ASSAY_JUDGE_MODELS.");
        }
        return model.orElseThrow(
                () -> new UsageException("say which model judges, as in judge:model=NAME. There is no default."));
    }

    private static Rubric rubric(Setup setup) {
        if (!setup.isGiven(CRITERIA)) {
            return setup.resolve(RUBRIC, setup.find(RUBRIC).orElse(Rubric.CORRECTNESS));
        }
        if (setup.isGiven(RUBRIC)) {
            throw new UsageException("criteria takes the place of a rubric. Give one of the two.");
        }
        if (setup.get(CRITERIA).isBlank()) {
            throw new UsageException("criteria is blank. Say what a good answer is like.");
        }
        return Rubric.of(setup.get(CRITERIA));
    }

    /** The JVM's user.home ignores HOME, which containers and CI runners often change. */
    private Path cacheFolder() {
        String home = variable("HOME").isEmpty() ? System.getProperty("user.home") : variable("HOME");
        String cache = variable("XDG_CACHE_HOME");
        return (cache.isEmpty() ? Path.of(home, ".cache") : Path.of(cache)).resolve("assay/judge");
    }

    private String variable(String name) {
        return environment.getOrDefault(name, "").strip();
    }
}
