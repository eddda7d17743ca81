package dev.sheaf.kernels.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Optional;

/** Folders on a POSIX system for caches of code, which no other user may read, fill or replace. */
public final class PrivateFolders {
    private static final int ROOT = 0;

    // Parts of a file's mode.
    private static final int OPEN_TO_OTHERS = 0077;
    private static final int WRITABLE_BY_OTHERS = 0022;
    private static final int STICKY = 01000;

    private PrivateFolders() {}

    /** Where the cache of this name may go, the best place first. */
    public static List<Path> candidates(String name) {
        Path base =
                Path.of(System.getenv().getOrDefault("XDG_CACHE_HOME", System.getProperty("user.home") + "/.cache"));
        Path temporary =
                Path.of(System.getProperty("java.io.tmpdir"), "sheaf-" + System.getProperty("user.name"), name);
        return base.isAbsolute() ? List.of(base.resolve("sheaf").resolve(name), temporary) : List.of(temporary);
    }

    /** The real path of the first candidate that is private, or can be created so. */
    public static Optional<Path> claim(List<Path> candidates) {
        for (Path candidate : candidates) {
            try {
                Path folder = Files.createDirectories(
                        candidate, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
                if (!Files.isSymbolicLink(folder) && isPrivate(folder.toRealPath())) {
                    return Optional.of(folder.toRealPath());
                }
            } catch (IOException e) {
                System.getLogger(PrivateFolders.class.getName())
                        .log(System.Logger.Level.DEBUG, "Cannot use " + candidate, e);
            }
        }
        return Optional.empty();
    }

    private static boolean isPrivate(Path folder) throws IOException {
        if ((attribute(folder, "mode") & OPEN_TO_OTHERS) != 0) {
            return false;
        }
        // A container's user may have no name, but it owns what it creates.
        Path probe = Files.createTempFile(folder, null, null);
        int user = attribute(probe, "uid");
        Files.delete(probe);

        boolean safe = attribute(folder, "uid") == user;
        for (Path above = folder.getParent(); safe && above != null; above = above.getParent()) {
            int owner = attribute(above, "uid");
            int mode = attribute(above, "mode");
            safe = (owner == user || owner == ROOT) && ((mode & WRITABLE_BY_OTHERS) == 0 || (mode & STICKY) != 0);
        }
        return safe;
    }

    private static int attribute(Path path, String name) throws IOException {
        return (int) Files.getAttribute(path, "unix:" + name, LinkOption.NOFOLLOW_LINKS);
    }
}
