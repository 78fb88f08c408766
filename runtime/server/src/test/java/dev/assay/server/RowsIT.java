package dev.assay.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Finds rows on the pages in a real browser, as wide as a laptop and as a phone. */
class RowsIT {
    private static final int LAPTOP = 1280;
    private static final int PHONE = 390;
    private static final String ID = "harbour/timetables/second-quarter/questions-from-passengers/q";
    private static final String RIGHT = "The Ferry leaves, at nine";
    private static final String TAGS = "</script><!--<script>window.ran=1</script><img src=x onerror=window.ran=1>";
    private static final String BERT = "bertscore:model=../../metrics/bertscore/src/test/resources/tiny/bert,layer=2";
    private static final AtomicInteger judged = new AtomicInteger();

    @TempDir
    static Path folder;

    private static Chromium browser;

    /** Of 60 rows, old has two words too few in every fifth, and new is blank in every fourth and poor in row 7. */
    @BeforeAll
    static void start() throws Exception {
        browser = new Chromium(Files.createDirectory(folder.resolve("profile")));
        String old = system("old", row -> row % 5 == 0 ? "the ferry leaves" : RIGHT);
        String fresh = system("new", row -> row % 4 == 0 ? "" : row == 7 ? "The FERRY, sadly, sails now" : RIGHT);
        write("compare", Map.of(), "compare", old, fresh, "-m", "rouge1,wer", "--by", "topic");
        write("rank", Map.of(), "rank", old, fresh, system("sure", row -> RIGHT), "-m", "rouge1");
        writeJudgedPageWithTagsEverywhere();
    }

    @AfterAll
    static void stop() {
        if (browser != null) {
            browser.close();
        }
    }

    @AfterEach
    void thePageLoadedNothingAndBrokeNoPolicy() {
        assertThat(browser.requests).hasSize(1);
        assertThat(browser.complaints).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {LAPTOP, PHONE})
    void searchesByIdOrWords(int width) throws Exception {
        open("compare", "", width);

        browser.type("#search", "SADLY ferry");
        assertThat(listed()).containsExactly(7);
        browser.type("#search", "pier 41?");
        assertThat(listed()).containsExactly(41);
        browser.type("#search", ID + 5);
        assertThat(listed())
                .as("the whole id, and then those that start so")
                .startsWith(5)
                .hasSize(11);
        browser.type("#search", "zebra");
        assertThat(browser.text("#count")).isEqualTo("No row matches.");
    }

    @ParameterizedTest
    @ValueSource(ints = {LAPTOP, PHONE})
    void sortsByAnyScoreOrDifferenceWithTheWorstFirst(int width) throws Exception {
        open("compare", "", width);

        // The drops are 1, then 0.75 in the rows where old was short, then 0.6.
        assertThat(listed()).startsWith(4, 8, 12, 16, 24, 28, 32, 36, 44, 48, 52, 56, 20, 40, 60, 7, 1);
        choose("order", "Highest first");
        assertThat(listed()).startsWith(5, 10, 15, 25);
        choose("sort", "wer");
        assertThat(listed()).startsWith(4, 8, 12, 16, 20).endsWith(60, 7, 1, 2, 3, 5);
        choose("sort", "rouge1.recall");
        assertThat(listed()).startsWith(4, 8, 12, 16, 20);
        assertThat(browser.text("#list summary")).contains("rouge1.recall 0");
        choose("sort", "row number");
        browser.click("#next");
        assertThat(listed()).startsWith(21, 22).hasSize(20);
    }

    @ParameterizedTest
    @ValueSource(ints = {LAPTOP, PHONE})
    void narrowsToAGroupAWarningOrTheRowsThatGotWorse(int width) throws Exception {
        open("compare", "", width);

        choose("change", "Worse on rouge1");
        assertThat(browser.text("#count")).isEqualTo("1–16 of 16 that match, among 60");
        choose("group", "fares");
        assertThat(listed()).containsExactly(4, 8, 7);
        choose("change", "Better on wer");
        assertThat(listed()).containsExactly(5, 10);

        // The report names only the first ten.
        browser.evaluate("[...document.querySelectorAll('.warning')]"
                + ".find(each => each.textContent.includes('blank prediction')).querySelector('a').click()");
        assertThat(listed()).hasSize(15).allMatch(row -> row % 4 == 0);
    }

    @ParameterizedTest
    @ValueSource(ints = {LAPTOP, PHONE})
    void aLinkOpensItsRowWithTheSystemsSideBySide(int width) throws Exception {
        open("compare", "#row-7", width);
        awaitOpenRow(7);

        assertThat(browser.text("#list [open]"))
                .contains(ID + 7, "When does it leave pier 7?", RIGHT, "The FERRY, sadly, sails now", "0.4000 -0.6000");
        assertThat(texts("#list [open] .versions > :last-child > div mark:not(.elsewhere)"))
                .containsExactly("The", "FERRY", "The", "Ferry");
        assertThat(texts("#list [open] .elsewhere")).containsExactly("now");
        String second =
                "document.querySelector('#list [open] .versions > :last-child .tokens').getBoundingClientRect()";
        assertThat(browser.evaluate(second + ".bottom").asInt()).isBetween(1, 844);
        assertThat(browser.evaluate(second + ".left > innerWidth / 2").asBoolean())
                .isEqualTo(width == LAPTOP);
        browser.screenshot(Path.of("target/screenshots", "row-" + width + ".png"));

        browser.type("#search", "sadly");
        browser.evaluate("location.hash = 'row-55'");
        awaitOpenRow(55);
        assertThat(browser.evaluate("document.querySelector('#list [open] a').hash")
                        .asText())
                .isEqualTo("#row-55");
        assertThat(browser.evaluate("document.documentElement.scrollWidth").asInt())
                .isLessThanOrEqualTo(width);
    }

    @ParameterizedTest
    @ValueSource(ints = {LAPTOP, PHONE})
    void theKeyboardAloneFindsAndOpensARow(int width) throws Exception {
        open("compare", "", width);

        tabTo("a[href='#rows']");
        browser.press("Enter");
        tabTo("#search");
        browser.type("fares");
        tabTo("#change");
        browser.press("ArrowDown");
        assertThat(listed()).containsExactly(4, 8, 7);
        tabTo("[data-row='8'] summary");
        browser.press("Enter");
        awaitOpenRow(8);
        tabTo("#list [open] a");
        browser.press("Enter");
        browser.until("location.hash === '#row-8'");
    }

    @ParameterizedTest
    @ValueSource(ints = {LAPTOP, PHONE})
    void aRankingSetsAnySystemAgainstAnother(int width) throws Exception {
        open("rank", "#row-20", width);
        awaitOpenRow(20);

        assertThat(texts("#list [open] h4")).containsExactly("sure baseline", "old", "new");
        choose("change", "Worse on rouge1");
        assertThat(listed()).hasSize(12).allMatch(row -> row % 5 == 0);
        choose("baseline", "new");
        assertThat(listed()).containsExactly(5, 10, 15, 25, 30, 35, 45, 50, 55);
    }

    @ParameterizedTest
    @ValueSource(ints = {LAPTOP, PHONE})
    void tagsStayTextBesideAJudgesReasonAndAModelsScore(int width) throws Exception {
        open("judged", "#row-1", width);
        awaitOpenRow(1);

        for (String field : List.of("id", "topic", "question", "prediction", "reference", "reason")) {
            assertThat(browser.text("#list [open]")).contains(field + TAGS);
        }
        assertThat(browser.text("#list [open] h4")).startsWith("<i>old");
        assertThat(browser.text("#list [open] .versions .figures"))
                .contains("judge 0.7500")
                .containsPattern("bertscore \\d\\.\\d{4}");
        assertThat(browser.evaluate("!window.ran && !document.querySelector('main script, img, main bdi i')")
                        .asBoolean())
                .isTrue();
        assertThat(judged).as("one request for each row and system").hasValue(2);
        browser.screenshot(Path.of("target/screenshots", "judged-" + width + ".png"));
    }

    private static void open(String page, String link, int width) throws Exception {
        browser.open("about:blank");
        browser.emulate(width, "light");
        browser.open(folder.resolve(page + ".html").toUri() + link);
    }

    private static void awaitOpenRow(int row) throws Exception {
        browser.until("!!document.querySelector(`#list [open][data-row='" + row + "'] .versions`)");
    }

    private static void choose(String control, String option) throws Exception {
        browser.evaluate("""
                { const select = document.getElementById('%s');
                  [...select.options].find(option => option.text === '%s').selected = true;
                  select.dispatchEvent(new Event('input', {bubbles: true})); }""".formatted(control, option));
    }

    private static void tabTo(String selector) throws Exception {
        String hasFocus = "document.activeElement.matches(`" + selector + "`)";
        for (int presses = 0; !browser.evaluate(hasFocus).asBoolean(); presses++) {
            assertThat(presses).as("presses of Tab to reach " + selector).isLessThan(10);
            browser.press("Tab");
        }
    }

    private static List<Integer> listed() throws Exception {
        return texts("#list > .row > summary > .faint").stream()
                .map(text -> Integer.valueOf(text.substring("row ".length())))
                .toList();
    }

    private static List<String> texts(String selector) throws Exception {
        List<String> texts = new ArrayList<>();
        browser.evaluate("[...document.querySelectorAll('" + selector + "')].map(each => each.textContent)")
                .forEach(text -> texts.add(text.asText()));
        return texts;
    }

    private static void write(String page, Map<String, String> environment, String... arguments) throws Exception {
        CommandLine.run(
                folder,
                environment,
                List.of(arguments),
                "--html",
                folder.resolve(page + ".html").toString());
    }

    private static String system(String name, IntFunction<String> prediction) throws Exception {
        List<String> rows = new ArrayList<>();
        for (int row = 1; row <= 60; row++) {
            rows.add(Server.JSON.writeValueAsString(Map.of(
                    "id",
                    ID + row,
                    "topic",
                    row <= 10 ? "fares" : "times",
                    "question",
                    "When does it leave pier " + row + "?",
                    "prediction",
                    prediction.apply(row),
                    "references",
                    List.of(RIGHT, "Boats go from over there just about now"))));
        }
        return name + "=" + Files.write(folder.resolve(name + ".jsonl"), rows);
    }

    private static void writeJudgedPageWithTagsEverywhere() throws Exception {
        String grade = Server.JSON.writeValueAsString(Map.of("reason", "reason" + TAGS, "score", 4));
        byte[] reply =
                Server.JSON.writeValueAsBytes(Map.of("choices", List.of(Map.of("message", Map.of("content", grade)))));
        HttpServer judge = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        judge.createContext("/v1/chat/completions", call -> {
            judged.incrementAndGet();
            call.getRequestBody().readAllBytes();
            call.sendResponseHeaders(200, reply.length);
            call.getResponseBody().write(reply);
            call.close();
        });
        List<String> systems = new ArrayList<>();
        for (String name : List.of("old", "new")) {
            String row = """
                    {"id": "id@", "topic": "topic@", "question": "question@", "reference": "reference@", \
                    "prediction": "prediction@ %s"}""".formatted(name).replace("@", TAGS);
            systems.add("<i>" + name + "=" + Files.writeString(folder.resolve(name + "-tags.jsonl"), row, UTF_8));
        }
        judge.start();
        try {
            Map<String, String> environment = Map.of(
                    "ASSAY_JUDGE_URL",
                    "http://127.0.0.1:" + judge.getAddress().getPort() + "/v1",
                    "ASSAY_JUDGE_KEY",
                    "made-up-key-4711",
                    "XDG_CACHE_HOME",
                    folder.resolve("cache").toString());
            String metrics = "judge:model=cheap," + BERT;
            write("judged", environment, "compare", systems.get(0), systems.get(1), "-m", metrics, "--by", "topic");
        } finally {
            judge.stop(0);
        }
    }
}
