package dev.sheaf.kernels.gpu.internal.cuda;

import dev.sheaf.kernels.internal.PrivateFolders;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Compiled kernels on disk. They are code, so only a folder that no other user can touch will do. Without one, or when
 * the disk fails, every process compiles for itself.
 */
final class KernelCache {
    private static final System.Logger LOG = System.getLogger(KernelCache.class.getName());
    private static final int DIGEST_BYTES = 32;

    private final List<Path> candidates;

    /** Uses the first of these folders that is, or can be created, private to this user. */
    KernelCache(List<Path> candidates) {
        this.candidates = candidates;
    }

    static KernelCache standard() {
        return new KernelCache(PrivateFolders.candidates("kernels"));
    }

    /** The code for a key that holds all it depends on. A file ends with its digest, so a damaged one is replaced. */
    byte[] get(String key, Supplier<byte[]> compile) {
        // Each time, since a cleaner may have removed the folder, and anyone may have taken its name.
        Path folder = PrivateFolders.claim(candidates).orElse(null);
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
