import japicmp.cmp.JApiCmpArchive;
import japicmp.cmp.JarArchiveComparator;
import japicmp.cmp.JarArchiveComparatorOptions;
import japicmp.model.JApiBehavior;
import japicmp.model.JApiChangeStatus;
import japicmp.model.JApiClass;
import japicmp.model.JApiCompatibility;
import japicmp.model.JApiCompatibilityChange;
import japicmp.model.JApiParameter;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Fails unless what japicmp finds broken is exactly what removed.txt lists. Japicmp's own exclusions would also hide a
 * listed type's other members, and would let a line stay after its member had come back.
 *
 * <p>The arguments are the release's jars, today's jars, and the libraries of both, each as a class path.
 */
final class CompareApi {
    private static final Set<String> PUBLIC =
            Set.of("dev.assay", "dev.assay.api", "dev.assay.metrics.text", "dev.assay.testkit");

    private final Map<String, String> broken = new TreeMap<>();

    public static void main(String[] args) throws IOException {
        JarArchiveComparatorOptions options = new JarArchiveComparatorOptions();
        options.setClassPathMode(JarArchiveComparatorOptions.ClassPathMode.TWO_SEPARATE_CLASSPATHS);
        options.setOldClassPath(entries(args[0] + File.pathSeparator + args[2]));
        options.setNewClassPath(entries(args[1] + File.pathSeparator + args[2]));
        CompareApi api = new CompareApi();
        new JarArchiveComparator(options).compare(jars(args[0]), jars(args[1])).forEach(api::check);

        List<String> faults = new ArrayList<>();
        for (String line : Files.readAllLines(Path.of("removed.txt"))) {
            if (!line.isBlank() && !line.startsWith("#") && api.broken.remove(line.strip()) == null) {
                faults.add("listed, but not broken: " + line);
            }
        }
        api.broken.forEach((name, how) -> faults.add("broken, but not listed: " + name + "  " + how));
        faults.forEach(System.err::println);
        System.exit(faults.isEmpty() ? 0 : 1);
    }

    private void check(JApiClass type) {
        String name = type.getFullyQualifiedName();
        if (!PUBLIC.contains(name.substring(0, name.lastIndexOf('.')))) {
            return;
        }
        note(name, type);
        note(name, type.getSuperclass());
        type.getInterfaces().forEach(implemented -> note(name, implemented));
        if (type.getChangeStatus() != JApiChangeStatus.REMOVED) {
            type.getFields().forEach(field -> note(name + "#" + field.getName(), field));
            Stream.<JApiBehavior>concat(type.getConstructors().stream(), type.getMethods().stream())
                    .forEach(member -> note(name + "#" + signature(member), member));
        }
    }

    private void note(String name, JApiCompatibility element) {
        for (JApiCompatibilityChange change : element.getCompatibilityChanges()) {
            if (!change.isBinaryCompatible() || !change.isSourceCompatible()) {
                broken.putIfAbsent(name, change.getType().name());
            }
        }
    }

    private static String signature(JApiBehavior member) {
        return member.getParameters().stream()
                .map(JApiParameter::getType)
                .collect(Collectors.joining(",", member.getName() + "(", ")"));
    }

    private static List<JApiCmpArchive> jars(String classPath) {
        return entries(classPath).stream()
                .map(jar -> new JApiCmpArchive(new File(jar), "n.a."))
                .toList();
    }

    private static List<String> entries(String classPath) {
        return List.of(classPath.split(File.pathSeparator));
    }
}
