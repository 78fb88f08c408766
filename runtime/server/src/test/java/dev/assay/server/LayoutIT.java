package dev.assay.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Measures the reports' pages in a real browser, as wide as a laptop and as a phone. */
class LayoutIT {
    private static final int LAPTOP = 1280;
    private static final int PHONE = 390;
    private static final int PHONE_HEIGHT = 844;
    private static final String LONG_NAME = "harbour_timetables_and_notices_to_mariners_of_the_second_quarter";
    private static final String SENTENCE = "첫 배는 매일 아침 아홉 시에 북쪽 부두에서 섬으로 떠난다";

    /** Lists the texts that reach past the window, or past a box that would cut them or need scrolling. */
    private static final String CLIPPED = """
            (() => {
              document.querySelectorAll('details').forEach(fold => fold.open = true);
              const clipped = [];
              const texts = document.createTreeWalker(document.querySelector('main'), NodeFilter.SHOW_TEXT);
              while (texts.nextNode()) {
                const text = texts.currentNode, range = document.createRange();
                if (!text.data.trim() || !text.parentElement.checkVisibility()) continue;
                range.selectNode(text);
                const box = range.getBoundingClientRect();
                for (let around = text.parentElement; around; around = around.parentElement) {
                  const edge = around.getBoundingClientRect();
                  const cuts = !around.parentElement || getComputedStyle(around).overflowX !== 'visible';
                  if (cuts && (box.left < edge.left - 1 || box.right > edge.right + 1)) clipped.push(text.data);
                }
              }
              return clipped;
            })()
            """;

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
    void aPhonesFirstScreenHasTheVerdictBesideItsSystem() throws Exception {
        open("compare", system("old", 4), system(LONG_NAME, 1), "-m", "chrf,bleu,wer", "--by", "topic");
        browser.emulate(PHONE, "light");

        assertThat(browser.text("h1")).isEqualTo(LONG_NAME + " beats old on chrf, bleu and wer.");
        String line = "tr:has(.is-verdict .good) ";
        assertThat(browser.text(line + ".is-name")).isEqualTo(LONG_NAME);
        assertThat(browser.text(line + ".is-verdict")).isEqualTo("better");
        for (String part : List.of("h1", line + ".is-name", line + ".is-verdict", line + ".plot b")) {
            assertThat(edge(part, "bottom")).as(part).isBetween(1.0, (double) PHONE_HEIGHT);
            assertThat(edge(part, "right")).as(part).isBetween(1.0, (double) PHONE);
        }
        assertThat(edge(line + ".plot i", "left"))
                .as("a clear gain lies right of 0")
                .isGreaterThan((edge(line + ".plot", "left") + edge(line + ".plot", "right")) / 2);
        assertNothingIsClipped(browser, "comparison");
    }

    @Test
    void aReportFitsWithManyMetricsAndALongGroupName() throws Exception {
        system("one", 3);
        String file = folder.resolve("one.jsonl").toString();
        open("score", file, "-m", "bleu,chrf,rouge,wer,cer,ter,token_f1", "--by", "topic", "--ci");

        browser.click(".card:nth-child(2) a");
        assertThat(browser.text(":target h2")).endsWith("chrf");
        assertNothingIsClipped(browser, "report");
    }

    @Test
    void aHugePerplexityFits() throws Exception {
        Path old = Files.writeString(folder.resolve("sure.jsonl"), "{\"logprobs\": [-1.5]}\n".repeat(40));
        Path broken = Files.writeString(
                folder.resolve("broken.jsonl"), "{\"logprobs\": [-1.5]}\n".repeat(39) + "{\"logprobs\": [-999]}\n");

        open("score", broken.toString());
        assertNothingIsClipped(browser, "huge-report");
        open("compare", old.toString(), broken.toString());
        assertNothingIsClipped(browser, "huge-comparison");
    }

    @Test
    void aRankingOfFifteenFits() throws Exception {
        List<String> arguments = new ArrayList<>(List.of("rank", "-m", "chrf,wer", "--by", "topic"));
        for (int i = 0; i < 15; i++) {
            arguments.add(system(i == 7 ? LONG_NAME : "system-" + i, i / 2));
        }
        open(arguments.toArray(String[]::new));

        assertThat(browser.evaluate("document.querySelector('table').rows.length")
                        .asInt())
                .isEqualTo(16);
        assertNothingIsClipped(browser, "ranking");
    }

    @Test
    void aShortLabelInAnExplanationStaysOnOneLine() throws Exception {
        open("compare", system("old", 4), system("new", 1), "-m", "chrf");
        browser.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)");

        for (int width : List.of(LAPTOP, 900, 800, PHONE)) {
            browser.emulate(width, "light");
            assertThat(browser.text(".grid td.is-name")).isEqualTo("character 1");
            assertThat(browser.evaluate("document.querySelector('.grid td.is-name bdi').getClientRects().length")
                            .asInt())
                    .as("lines at %d px", width)
                    .isEqualTo(1);
        }
        assertNothingIsClipped(browser, "explanations");
    }

    @Test
    void aPhoneShowsBothSystemsOfARowOnOneScreen() throws Exception {
        open("compare", system("old", 4), system("new", 1), "-m", "chrf");
        browser.emulate(PHONE, "light");

        assertThat(edge(".row[open] .versions > :last-child", "bottom") - edge(".row[open]", "top"))
                .isBetween(100.0, (double) PHONE_HEIGHT);
    }

    /** A font that lacks Hangul draws every syllable as the same box. */
    @Test
    void koreanIsDrawnAsWritten() throws Exception {
        system("korean", 2);
        open("score", folder.resolve("korean.jsonl").toString(), "-m", "chrf");

        assertThat(browser.evaluate("document.querySelectorAll('.tokens')[1].textContent")
                        .asText())
                .isEqualTo(SENTENCE);
        int shapes = browser.evaluate("""
                new Set([...'매일아침'].map(syllable => {
                  const pen = document.createElement('canvas').getContext('2d');
                  pen.font = '40px ' + getComputedStyle(document.querySelector('.tokens')).fontFamily;
                  pen.fillText(syllable, 10, 60);
                  return pen.canvas.toDataURL();
                })).size
                """).asInt();
        assumeTrue(shapes > 1 || "true".equals(System.getenv("CI")), "this test needs a Korean font");
        assertThat(shapes).isEqualTo(4);
    }

    static void assertNothingIsClipped(Chromium browser, String name) throws Exception {
        for (int width : List.of(LAPTOP, 800, PHONE)) {
            browser.emulate(width, "light");
            browser.screenshot(Path.of("target/screenshots", name + "-" + width + ".png"));
            assertThat(browser.evaluate(CLIPPED)).as("%s at %d px", name, width).isEmpty();
        }
    }

    private static double edge(String selector, String side) throws Exception {
        return browser.evaluate("document.querySelector('" + selector + "').getBoundingClientRect()." + side)
                .asDouble();
    }

    private static void open(String... arguments) throws Exception {
        Path page = Files.createTempFile(folder, "page", ".html");
        CommandLine.run(folder, List.of(arguments), "--html", page.toString());
        browser.open(page.toUri().toString());
    }

    /** Writes the rows of a system that loses about so many words of each sentence, and returns NAME=FILE. */
    private static String system(String name, int lost) throws Exception {
        List<String> words = List.of(SENTENCE.split(" ", -1));
        List<String> rows = new ArrayList<>();
        for (int i = 0; i < 60; i++) {
            String prediction = String.join(" ", words.subList(lost + i % 3, words.size()));
            rows.add(Server.JSON.writeValueAsString(
                    Map.of("topic", i % 2 == 0 ? "여객선" : LONG_NAME, "prediction", prediction, "reference", SENTENCE)));
        }
        return name + "=" + Files.write(folder.resolve(name + ".jsonl"), rows);
    }
}
