package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathConstants;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Document;
import org.w3c.dom.NodeList;

class JunitTest {
    @TempDir
    Path folder;

    @Test
    void hasACaseForEachGateSystemAndGroup() throws Exception {
        Shell shell = new Shell(folder);
        String good = shell.file("good.jsonl", row("x", "oak"), row("y", "oak"));
        String half = shell.file("half.jsonl", row("x", "oak"), row("y", "elm"));

        Shell.Outcome outcome = shell.run(
                "rank",
                "a=" + good,
                "b=" + half,
                "-m",
                "exact_match",
                "--by",
                "topic",
                "--gate-groups",
                "--fail-under",
                "exact_match=0.4",
                "--junit",
                shell.path("gates.xml"));

        assertThat(outcome.status()).isEqualTo(1);
        assertThat(found("//testcase/@name")).hasSize(6).doesNotHaveDuplicates();
        assertThat(found("//testcase[failure]/@name"))
                .containsExactly("fail_under exact_match of b in the group \"y\"");
        assertThat(found("//failure")).singleElement().asString().contains("0.4000 under 0.4");
        assertThat(found("//testsuite/@tests")).containsExactly("6");
        assertThat(found("//testsuite/@failures")).containsExactly("1");
    }

    @Test
    void aGroupsNameStaysText() throws Exception {
        Shell shell = new Shell(folder);
        String file = shell.file("rows.jsonl", row("<b>]]>&amp; 나무 🌳 \\u0001\\uffff [[ATTACHMENT|a.txt]]", "elm"));

        shell.run(
                "score",
                file,
                "-m",
                "wer",
                "--by",
                "topic",
                "--gate-groups",
                "--fail-over",
                "wer=0",
                "--junit",
                shell.path("gates.xml"));

        assertThat(found("//failure").get(1))
                .contains("<b>]]>&amp; 나무 🌳 \\u0001\\uffff")
                .doesNotContain("[[ATTACHMENT");
    }

    @Test
    void warnsOfAReportWithNoGates() throws Exception {
        Shell shell = new Shell(folder);

        assertThat(shell.run("score", shell.file("rows.jsonl", row("x", "oak")), "--junit", shell.path("gates.xml"))
                        .err())
                .contains("there is no gate");
        assertThat(found("//testsuite/@tests")).containsExactly("0");
    }

    private static String row(String topic, String prediction) {
        return "{'topic': '" + topic + "', 'prediction': '" + prediction + "', 'reference': 'oak'}";
    }

    private List<String> found(String path) throws Exception {
        Document report = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(folder.resolve("gates.xml").toFile());
        NodeList nodes =
                (NodeList) XPathFactory.newInstance().newXPath().evaluate(path, report, XPathConstants.NODESET);
        return IntStream.range(0, nodes.getLength())
                .mapToObj(i -> nodes.item(i).getTextContent())
                .toList();
    }
}
