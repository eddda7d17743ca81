package dev.sheaf.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One part of the public surface as it has been promised: a file of sorted entries, which may only grow. */
record Snapshot(String name) {
    /** Fails if an entry is gone. A new one fails too until it is recorded, so that none is promised by accident. */
    void check(Stream<String> surface) throws IOException {
        Path file = Path.of("../compatibility", name);
        SortedSet<String> current = surface.collect(Collectors.toCollection(TreeSet::new));
        List<String> promised = Files.readAllLines(file);
        assertThat(promised.stream().filter(entry -> !current.contains(entry)))
                .as(
                        "entries of compatibility/%s that were removed or changed. Users rely on them, so bring them back",
                        name)
                .isEmpty();

        if (Boolean.getBoolean("sheaf.regenerate")) {
            Files.writeString(file, String.join("\n", current) + "\n");
        }
        Files.readAllLines(file).forEach(current::remove);
        assertThat(current)
                .as(
                        "new entries. To promise them for good in compatibility/%s, run: mvn verify -Dquick -pl cli -am -Dtest=PublicSurfaceTest -Dsurefire.failIfNoSpecifiedTests=false -Dsheaf.regenerate=true",
                        name)
                .isEmpty();
    }
}
