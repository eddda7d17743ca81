package dev.sheaf.kernels.cpu.internal.lapack.library;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.zip.GZIPInputStream;

/** The libraries that the build's {@code RelinkOpenBlas} put into the jar for one platform. */
record PackedLibraries(String platform) {
    private static final String INDEX = "index";

    boolean exist() {
        return PackedLibraries.class.getResource(platform + "/" + INDEX) != null;
    }

    /**
     * Their files in the order of loading, unpacked unless they are in the cache already. The folder is named for their
     * contents, so that every release of Sheaf can share a cache.
     */
    List<Path> unpackIn(Path cache) throws IOException {
        List<String> index;
        try (InputStream text = open(INDEX)) {
            index = new String(text.readAllBytes(), StandardCharsets.UTF_8)
                    .lines()
                    .toList();
        }
        Path folder = Files.createDirectories(cache.resolve(platform + "-" + index.get(0)));
        List<Path> files = new ArrayList<>();
        for (String line : index.subList(1, index.size())) {
            String[] nameAndSize = line.split(" ");
            Path file = folder.resolve(nameAndSize[0]);
            // A host that lost power may have kept the name without the contents.
            if (file.toFile().length() != Long.parseLong(nameAndSize[1])) {
                unpack(file);
            }
            files.add(file);
        }
        return files;
    }

    /** Executors that start together may all do this, and none sees half a file. */
    private void unpack(Path file) throws IOException {
        Path partial = file.resolveSibling(UUID.randomUUID() + ".partial");
        try (InputStream bytes = new GZIPInputStream(open(file.getFileName() + ".gz"), 1 << 16)) {
            Files.copy(bytes, partial);
            Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(partial);
        }
    }

    private InputStream open(String name) throws IOException {
        InputStream bytes = PackedLibraries.class.getResourceAsStream(platform + "/" + name);
        if (bytes == null) {
            throw new FileNotFoundException("Sheaf's jar lacks " + platform + "/" + name);
        }
        return bytes;
    }
}
