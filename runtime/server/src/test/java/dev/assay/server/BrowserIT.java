package dev.assay.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Opens every page in a real browser, and leaves screenshots of them in {@code target/screenshots}. */
class BrowserIT {
    private static final String MARKUP = "<script>window.ran=true</script> <img src=picture.png> the ferry leaves";
    private static final String WORDS = "rouge1:tokenize=whitespace,as=words";

    @TempDir
    static Path folder;

    private static Chromium browser;

    @BeforeAll
    static void start() throws Exception {
        browser = new Chromium(Files.createDirectory(folder.resolve("profile")));
    }

    @AfterAll
    static void stop() {
        if (browser != null) {
            browser.close();
        }
    }

    @Test
    void theRootPageExplainsWhatIsPasted() throws Exception {
        try (Server server = Server.listening(Map.of())) {
            browser.open(server.url("/"));
            assertThat(browser.requests).containsExactly(server.url("/"));
            assertThat(browser.evaluate("document.getElementById('token').checkVisibility()")
                            .asBoolean())
                    .isFalse();

            browser.type("#prediction", MARKUP);
            browser.type("#reference", "the ferry sails");
            browser.type("#specs", WORDS);
            // 2 of 6 words and 2 of 3.
            assertThat(explain()).contains("words 0.4444", "<script>window.ran=true</script>");
            assertThat(browser.text("#scores")).contains("words 0.4444");
            assertThat(browser.text("#result mark")).isEqualTo("the ferry");
            checkPage("root", server.url("/"), server.url("/explain"));

            browser.click("#add");
            browser.type("#references .added textarea", MARKUP);
            assertThat(browser.text("#status")).contains("Changed");
            assertThat(explain()).contains("words 1.0000");

            browser.click(".added button");
            assertThat(browser.text("#status")).contains("Changed");
            assertThat(explain()).contains("words 0.4444");

            browser.type("#prediction", "<think>Which boat?</think> the ferry sails");
            assertThat(explain()).contains("--extract none", "this page has no field for it");

            browser.type("#specs", "<b>blue</b>");
            browser.click("#explain");
            browser.until("!document.getElementById('error').hidden");
            assertThat(browser.text("#error")).contains("<b>blue</b>");
            assertThat(browser.text("#result")).isEmpty();
        }
    }

    @Test
    void theRootPageKeepsTypedTextAndRunsAllThatItOffers() throws Exception {
        try (Server server = Server.listening(Map.of())) {
            browser.open(server.url("/"));
            browser.click("#example");
            browser.until("document.getElementById('result').textContent.includes('pier')");
            assertThat(value("prediction")).contains("north pier");

            browser.type("#prediction", "渡船早上九点开");
            browser.type("#reference", "渡船早上九点开");
            browser.click("#example");
            browser.until("!document.getElementById('notice').hidden");
            assertThat(browser.text("#result")).contains("pier");
            assertThat(List.of(value("prediction"), value("reference"))).containsOnly("渡船早上九点开");

            browser.type("#specs", "BLEU:tokenize=zh, rouge:stem=true");
            assertThat(explain()).contains("bleu 100.00", "stem=true").doesNotContain("tokenize=13a", "stem=false");
            assertThat(browser.text("#notice")).isEmpty();
            assertThat(browser.text(".replaced")).isEqualTo("bleu");
            browser.type("#specs", "bleu:weights=\"0.5,0.5\",max_ngram_order=2,as=short");
            assertThat(explain()).contains("bleu 100.00", "short 100.00", "tokenize=zh");

            browser.type("#specs", " ");
            browser.type("#prediction", "배는 아침 아홉 시에 떠난다");
            browser.type("#reference", "배는 아홉 시에 항구를 떠난다");
            browser.evaluate("document.querySelectorAll('.chip input').forEach(box => box.checked ="
                    + " !['json_match', 'math'].includes(box.value))");
            assertThat(explain()).contains("항구를");
            LayoutIT.assertNothingIsClipped(browser, "root-prose");

            // Those two need a reference of their own kind, and a number is of every kind.
            browser.type("#prediction", "9");
            browser.type("#reference", "9");
            browser.evaluate("document.querySelectorAll('.chip input:not(:checked)').forEach(box => box.click())");
            explain();
            assertThat(browser.evaluate("document.querySelectorAll('#scores .card').length")
                            .asInt())
                    .isEqualTo(browser.evaluate("document.querySelectorAll('.chip').length")
                            .asInt())
                    .isGreaterThan(10);
            LayoutIT.assertNothingIsClipped(browser, "root-every-metric");
        }
    }

    @Test
    void theRootPageAsksForTheTokenAndShowsEveryScript() throws Exception {
        try (Server server = Server.listening(Map.of("ASSAY_TOKEN", "open-sesame"))) {
            browser.open(server.url("/"));
            browser.type("#token", "wrong");
            browser.click("#example");
            browser.until("document.getElementById('error').textContent.includes('not this server')");
            // Which also shows that the console is being watched.
            Await.until("the 401 is logged", () -> browser.complaints.toString().contains("401"));

            browser.open(server.url("/?again"));
            browser.type("#token", "open-sesame");
            browser.type("#prediction", "تغادر العبارة الميناء صباحا");
            browser.type("#reference", "渡船は朝に出る تغادر العبارة");
            assertThat(explain()).contains("تغادر العبارة", "渡");
            assertThat(browser.evaluate("[...document.querySelectorAll('#prediction, .tokens')]"
                                    + ".slice(0, 2).map(e => getComputedStyle(e).direction).join()")
                            .asText())
                    .isEqualTo("rtl,rtl");
            checkPage("root-token", server.url("/?again"), server.url("/explain"));
        }
    }

    @Test
    void theRootPageForgivesACommaClearsAnErrorAndSurvivesBack() throws Exception {
        try (Server server = Server.listening(Map.of())) {
            browser.open(server.url("/"));
            browser.type("#prediction", "the ferry sails");
            browser.type("#reference", "a bus");
            browser.click("#add");
            browser.type(".added textarea", "the ferry sails");
            browser.type("#specs", "blue");
            browser.click("#explain");
            browser.until("!document.getElementById('error').hidden");

            browser.type("#specs", WORDS + ", ");
            // In one step, so that the answer cannot have come yet.
            assertThat(browser.evaluate("document.getElementById('explain').click();"
                                    + " document.getElementById('error').hidden")
                            .asBoolean())
                    .isTrue();
            assertThat(explain()).contains("words 1.0000");

            // A listener for unload keeps the browser from holding the live page for Back.
            browser.evaluate("addEventListener('unload', () => {})");
            browser.open(server.url("/q/health/live"));
            browser.evaluate("history.back()");
            browser.until("document.querySelector('.added textarea')?.value === 'the ferry sails'");
            assertThat(explain()).contains("words 1.0000");
        }
    }

    @Test
    void theScorePageStandsAlone() throws Exception {
        checkReport("score", rows("system.jsonl", MARKUP));
    }

    @Test
    void theComparePageStandsAlone() throws Exception {
        checkReport("compare", rows("old.jsonl", "the ferry sails"), rows("new.jsonl", MARKUP));
    }

    private static String value(String id) throws Exception {
        return browser.evaluate("document.getElementById('" + id + "').value").asText();
    }

    private static String explain() throws Exception {
        browser.click("#explain");
        browser.until("document.getElementById('status').textContent === ''");
        assertThat(browser.text("#error")).isEmpty();
        return browser.text("#result");
    }

    private static void checkReport(String verb, String... inputs) throws Exception {
        Path page = folder.resolve(verb + ".html");
        List<String> command = new ArrayList<>(List.of(verb));
        command.addAll(List.of(inputs));
        CommandLine.run(folder, command, "-m", "bleu," + WORDS, "--by", "topic", "--html", page.toString());
        browser.open(page.toUri().toString());
        assertThat(browser.text("main")).contains("<script>window.ran=true</script>", "<img src=picture.png>");
        checkPage(verb, page.toUri().toString());
    }

    private static void checkPage(String name, String... requests) throws Exception {
        browser.emulate(1100, "light");
        String light = background();
        browser.screenshot(Path.of("target/screenshots", name + "-light.png"));
        browser.emulate(360, "dark");
        browser.screenshot(Path.of("target/screenshots", name + "-dark.png"));
        assertThat(background()).isNotEqualTo(light);
        assertThat(browser.evaluate("document.documentElement.scrollWidth").asInt())
                .isBetween(300, 360);
        assertThat(browser.evaluate("!window.ran && !document.querySelector('main script, img')")
                        .asBoolean())
                .isTrue();
        assertThat(browser.requests).containsExactly(requests);
        assertThat(browser.complaints).isEmpty();
    }

    private static String background() throws Exception {
        return browser.evaluate("getComputedStyle(document.body).backgroundColor")
                .asText();
    }

    private static String rows(String name, String firstPrediction) throws Exception {
        return Files.writeString(folder.resolve(name), """
                {"topic": "<img src=topic.png>", "prediction": "%s", "reference": "the ferry sails"}
                {"topic": "ar", "prediction": "تغادر العبارة الميناء صباحا", "reference": "تغادر العبارة الميناء مساء"}
                {"topic": "ko", "prediction": "배는 아침 아홉 시에 떠난다", "reference": "배는 아홉 시에 떠난다"}
                """.formatted(firstPrediction))
                .toString();
    }
}
