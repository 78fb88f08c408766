package dev.assay.internal.spec;

import dev.assay.api.Metric;
import dev.assay.api.Prepass;
import dev.assay.api.Scorer;
import dev.assay.api.Segmenter;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.lang.reflect.UndeclaredThrowableException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Loads one plugin, which sees its own jars, the JDK and the metric API, and nothing else of Assay's. */
final class PluginLoader extends URLClassLoader {
    private static final String API_PREFIX = Metric.class.getPackageName() + ".";

    static {
        ClassLoader.registerAsParallelCapable();
    }

    private interface Splitter extends Function<String, List<String>> {}

    private final Path jar;

    private PluginLoader(Path jar, URL[] urls) {
        super(urls, ClassLoader.getPlatformClassLoader());
        this.jar = jar;
    }

    static PluginLoader of(Path jar, List<Path> libraries) throws IOException {
        List<URL> urls = new ArrayList<>(List.of(jar.toUri().toURL()));
        for (Path library : libraries) {
            urls.add(library.toUri().toURL());
        }
        return new PluginLoader(jar, urls.toArray(new URL[0]));
    }

    Path jar() {
        return jar;
    }

    /** A copy of the API inside the plugin is never used: its types would not be the engine's. */
    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        return name.startsWith(API_PREFIX)
                ? Class.forName(name, false, Metric.class.getClassLoader())
                : super.loadClass(name, resolve);
    }

    /**
     * Returns a view of a plugin's object whose calls run with this as the context class loader. Many libraries find
     * their parts through it, and would otherwise find Assay's.
     */
    <T> T confine(Class<T> type, T target) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(), new Class<?>[] {type}, (proxy, method, args) -> call(target, method, args)));
    }

    private @Nullable Object call(Object target, Method method, Object @Nullable [] args) throws Throwable {
        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        thread.setContextClassLoader(this);
        try {
            return confineResult(method, method.invoke(target, args));
        } catch (InvocationTargetException e) {
            Throwable thrown = e.getTargetException();
            // The engine pins a RuntimeException on its metric and row, so every other fault becomes one.
            throw thrown instanceof RuntimeException || thrown instanceof OutOfMemoryError
                    ? thrown
                    : new UndeclaredThrowableException(thrown);
        } finally {
            thread.setContextClassLoader(before);
        }
    }

    private @Nullable Object confineResult(Method method, @Nullable Object result) {
        if (method.getReturnType() == Scorer.class && result instanceof Scorer scorer) {
            return confine(Scorer.class, scorer);
        }
        if (result instanceof Segmenter segmenter) {
            Splitter splitter = confine(Splitter.class, segmenter::tokens);
            return Segmenter.of(segmenter.data(), splitter);
        }
        if (result instanceof Optional<?> optional && optional.orElse(null) instanceof Prepass prepass) {
            return Optional.of(confine(Prepass.class, prepass));
        }
        return result;
    }
}
