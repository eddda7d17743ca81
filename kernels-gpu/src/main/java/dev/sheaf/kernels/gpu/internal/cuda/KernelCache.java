package dev.sheaf.kernels.gpu.internal.cuda;

import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Compiled kernels on disk. They are code, so only a folder that no other user can touch will do. Without one, or when
 * the disk fails, every process compiles for itself.
 */
final class KernelCache {
    private static final System.Logger LOG = System.getLogger(KernelCache.class.getName());
    private static final Set<PosixFilePermission> PRIVATE = PosixFilePermissions.fromString("rwx------");
    private static final int DIGEST_BYTES = 32;

    private final @Nullable Path folder;

    /** Uses the first of these folders that is, or can be created, private to this user. */
    KernelCache(List<Path> candidates) {
        folder = candidates.stream().filter(KernelCache::claim).findFirst().orElse(null);
    }

    static KernelCache standard() {
        Map<String, String> environment = System.getenv();
        Path base = Path.of(environment.getOrDefault("XDG_CACHE_HOME", System.getProperty("user.home") + "/.cache"));
        Path temporary = Path.of(System.getProperty("java.io.tmpdir"), "sheaf-" + System.getProperty("user.name"));
        return new KernelCache(base.isAbsolute() ? List.of(base.resolve("sheaf"), temporary) : List.of(temporary));
    }

    /** The code for a key that holds all it depends on. A file ends with its digest, so a damaged one is replaced. */
    byte[] get(String key, Supplier<byte[]> compile) {
        if (folder == null) {
            return compile.get();
        }
        Path file = folder.resolve(HexFormat.of().formatHex(digest(key.getBytes(StandardCharsets.UTF_8))) + ".cubin");
        byte[] code = read(file);
        if (code == null) {
            code = compile.get();
            write(folder, file, code);
        }
        return code;
    }

    /** Runs an action while no other process of this user runs one, where the file system allows that. */
    void exclusively(Runnable action) {
        if (folder != null) {
            try (FileChannel lock =
                    FileChannel.open(folder.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
                lock.lock();
                action.run();
                return;
            } catch (IOException e) {
                LOG.log(Level.DEBUG, "Cannot lock " + folder, e);
            }
        }
        action.run();
    }

    private static boolean claim(Path folder) {
        try {
            Files.createDirectories(folder, PosixFilePermissions.asFileAttribute(PRIVATE));
            PosixFileAttributes found =
                    Files.readAttributes(folder, PosixFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
            // A container's user may have no name, but it owns its process.
            return found.isDirectory()
                    && found.permissions().equals(PRIVATE)
                    && found.owner().equals(Files.getOwner(Path.of("/proc/self")));
        } catch (IOException e) {
            return false;
        }
    }

    private static byte @Nullable [] read(Path file) {
        try {
            byte[] bytes = Files.readAllBytes(file);
            byte[] code = Arrays.copyOf(bytes, Math.max(bytes.length - DIGEST_BYTES, 0));
            return Arrays.equals(digest(code), Arrays.copyOfRange(bytes, code.length, bytes.length)) ? code : null;
        } catch (IOException absent) {
            return null;
        }
    }

    private static void write(Path folder, Path file, byte[] code) {
        try {
            Path partial = Files.createTempFile(folder, null, null);
            try {
                Files.write(partial, code);
                Files.write(partial, digest(code), StandardOpenOption.APPEND);
                Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(partial);
            }
        } catch (IOException e) {
            LOG.log(Level.DEBUG, "Cannot keep a compiled kernel in " + folder, e);
        }
    }

    private static byte[] digest(byte[] bytes) {
        try {
            return MessageDigest.getInstance("SHA-256").digest(bytes);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every Java platform has SHA-256", e);
        }
    }
}
