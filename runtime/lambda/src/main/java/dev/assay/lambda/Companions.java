package dev.assay.lambda;

import static dev.assay.RequestFile.BASELINE;
import static dev.assay.RequestFile.QRELS;
import static dev.assay.RequestFile.REFERENCES;

import dev.assay.Input;
import dev.assay.api.Members;
import dev.assay.api.UsageException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The files that a request names beside its input, each at the version that was current when work began.
 *
 * @param byMember the corpora under each of {@link #MEMBERS} that the request has
 */
record Companions(Map<String, List<Corpus>> byMember) {

    static final List<String> MEMBERS = List.of(REFERENCES, QRELS, BASELINE);
    static final Companions NONE = new Companions(Map.of());

    static Companions find(Storage storage, Map<String, @Nullable Object> request, Deadline deadline) {
        if (request.get(REFERENCES) != null && request.get(QRELS) != null) {
            throw new UsageException("give \"references\" for texts or \"qrels\" for a run, but not both.");
        }
        Map<String, List<Corpus>> found = new LinkedHashMap<>();
        for (String member : MEMBERS) {
            for (Object place : places(request, member)) {
                found.computeIfAbsent(member, unused -> new ArrayList<>())
                        .add(Corpus.named(storage, place, member, deadline));
            }
        }
        return new Companions(found);
    }

    /** Whether an object holds the request's gold answers, and so is nothing to score against them. */
    static boolean isGold(Map<String, @Nullable Object> request, Location object) {
        return Stream.of(REFERENCES, QRELS)
                .flatMap(member -> places(request, member).stream())
                .map(String::valueOf)
                .anyMatch(place -> object.toString().equals(place)
                        || object.toString().startsWith(place.endsWith("/") ? place : place + "/"));
    }

    static Companions load(Members order) {
        Map<String, List<Corpus>> loaded = new LinkedHashMap<>();
        MEMBERS.stream()
                .filter(order::has)
                .forEach(member -> loaded.put(
                        member, order.objects(member).stream().map(Corpus::load).toList()));
        return new Companions(loaded);
    }

    Map<String, Object> store() {
        Map<String, Object> tree = new LinkedHashMap<>();
        byMember.forEach((member, corpora) ->
                tree.put(member, corpora.stream().map(Corpus::store).toList()));
        return tree;
    }

    /** Returns their entries in a report's {@code source}. */
    Map<String, Object> pins() {
        Map<String, Object> tree = new LinkedHashMap<>();
        byMember.forEach((member, corpora) -> tree.put(
                member,
                member.equals(REFERENCES)
                        ? corpora.stream().map(Corpus::pin).toList()
                        : corpora.get(0).pin()));
        return tree;
    }

    boolean isEmpty() {
        return byMember.isEmpty();
    }

    boolean hasFolder() {
        return byMember.values().stream().flatMap(List::stream).anyMatch(Corpus::isFolder);
    }

    /** Returns the systems to score, after any baseline, and each with the gold answers. They share one copy of those. */
    List<Input> around(List<Input> systems, Downloads downloads) {
        List<Input> references = inputs(REFERENCES, downloads);
        List<Input> qrels = inputs(QRELS, downloads);
        return Stream.concat(inputs(BASELINE, downloads).stream(), systems.stream())
                .map(system -> references.isEmpty() ? system : system.withReferences(references.toArray(Input[]::new)))
                .map(system -> qrels.isEmpty() ? system : system.withQrels(qrels.get(0)))
                .toList();
    }

    private List<Input> inputs(String member, Downloads downloads) {
        return byMember.getOrDefault(member, List.of()).stream()
                .map(downloads::input)
                .toList();
    }

    private static List<?> places(Map<String, @Nullable Object> request, String member) {
        Object value = request.get(member);
        return value == null
                ? List.of()
                : member.equals(REFERENCES) && value instanceof List<?> list ? list : List.of(value);
    }
}
