package dev.sheaf.kernels.gpu.internal.cuda;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * One instance of a CUDA template.
 *
 * @param header the file under {@code src/main/cuda} that defines it
 * @param operation its C++ type, such as {@code LargeLu<double>}
 */
public record KernelSource(String header, String operation) {
    private static final Pattern INCLUDE = Pattern.compile("^#include \"(.+)\"", Pattern.MULTILINE);

    /** The translation unit for a GPU that gives a block this much shared memory. */
    public String text(int sharedBytes) {
        return """
                #include "%s"
                namespace sheaf {
                using Operation = %s;
                constexpr int SHARED_LIMIT = %s;
                }
                #include "entry.cuh"
                """.formatted(header, operation, sharedBytes);
    }

    /** Everything that a text includes, directly or not, by name. */
    static SortedMap<String, String> headersOf(String text) {
        SortedMap<String, String> headers = new TreeMap<>();
        collect(text, headers);
        return headers;
    }

    private static void collect(String text, SortedMap<String, String> headers) {
        INCLUDE.matcher(text).results().map(match -> match.group(1)).forEach(name -> {
            if (!headers.containsKey(name)) {
                String header = read(name);
                headers.put(name, header);
                collect(header, headers);
            }
        });
    }

    private static String read(String name) {
        try (InputStream in = KernelSource.class.getResourceAsStream("/dev/sheaf/kernels/gpu/cuda/" + name)) {
            if (in == null) {
                throw new IllegalStateException("the jar lacks the CUDA source " + name);
            }
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
