package dev.sheaf.cli.internal;

import java.io.IOException;
import java.net.URL;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import org.apache.spark.sql.SparkSessionExtensionsProvider;

/**
 * Hides MLlib's session extension, which takes a quarter of Spark's start-up. It only registers the internal functions
 * behind {@code ml.functions}, which neither SQL nor any command can call.
 */
final class WithoutMllibFunctions extends ClassLoader {
    private static final String EXTENSIONS = "META-INF/services/" + SparkSessionExtensionsProvider.class.getName();

    WithoutMllibFunctions(ClassLoader parent) {
        super(parent);
    }

    @Override
    public Enumeration<URL> getResources(String name) throws IOException {
        List<URL> resources = Collections.list(super.getResources(name));
        resources.removeIf(url -> name.equals(EXTENSIONS) && url.getPath().contains("/spark-mllib_"));
        return Collections.enumeration(resources);
    }
}
