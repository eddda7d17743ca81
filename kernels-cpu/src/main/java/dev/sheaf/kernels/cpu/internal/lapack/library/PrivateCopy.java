package dev.sheaf.kernels.cpu.internal.lapack.library;

import com.sun.jna.Function;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Pointer;
import java.io.IOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import org.bytedeco.javacpp.Loader;
import org.bytedeco.openblas.global.openblas;
import org.jspecify.annotations.Nullable;

/**
 * The bundled OpenBLAS on Linux, kept apart from the BLAS that MLlib loads. Two things would join them. The loader links
 * everything that asks for libopenblas.so.0 to the first library of that name, so the build gives this copy a name of its
 * own. And it looks for a routine first among the libraries that were opened globally, as MLlib's is, so this copy and its
 * bindings are opened to look in themselves first.
 */
final class PrivateCopy {
    static final String NAME = "libsheafblas.so";

    private static final PackedLibraries LIBRARIES = new PackedLibraries(Loader.getPlatform());

    private static final int RTLD_LAZY = 1;
    private static final int RTLD_NOLOAD = 4;
    private static final int RTLD_DEEPBIND = 8;

    private PrivateCopy() {}

    /** Whether the build made one for this machine. */
    static boolean exists() {
        return LIBRARIES.exist();
    }

    /** Loads the copy with its bindings, and sets it to one thread. */
    static void load() throws IOException {
        // The temporary folder may be mounted noexec, and JavaCPP's cache cannot be.
        for (Path library : LIBRARIES.unpackIn(Loader.getCacheDir().toPath())) {
            if (library.getFileName().toString().startsWith("libjni")) {
                loadBinding(library);
            } else {
                open(library);
            }
        }
        // By its bare name, this is the very copy that the bindings were linked to.
        Pointer copy = open(Path.of(NAME));
        function(copy, "openblas_set_num_threads").invokeVoid(new Object[] {1});
        // Its own threads would only hold buffers.
        function(copy, "blas_thread_shutdown_").invokeInt(new Object[0]);
    }

    /** A binding serves one class loader, and Spark may have one for each session. Each later one needs its own file. */
    private static void loadBinding(Path binding) throws IOException {
        Pointer taken = dlopen(binding, RTLD_NOLOAD);
        if (taken == null) {
            bind(binding);
            return;
        }
        close(taken);
        Path own = binding.resolveSibling(UUID.randomUUID() + "-" + binding.getFileName());
        try {
            bind(Files.copy(binding, own));
        } finally {
            Files.deleteIfExists(own);
        }
    }

    /** Java cannot pass flags to the loader, but takes a library that is open already as it is. */
    private static void bind(Path binding) throws IOException {
        Pointer handle = open(binding);
        try {
            Loader.loadLibrary(openblas.class, new URL[] {binding.toUri().toURL()}, "sheaf-" + binding.getFileName());
        } finally {
            close(handle);
        }
    }

    private static Pointer open(Path library) {
        // Looking this up afterwards would clear the message.
        Function dlerror = function("dlerror");
        Pointer handle = dlopen(library, RTLD_DEEPBIND);
        if (handle == null) {
            throw new UnsatisfiedLinkError(dlerror.invokeString(new Object[0], false));
        }
        return handle;
    }

    private static @Nullable Pointer dlopen(Path library, int flag) {
        return function("dlopen").invokePointer(new Object[] {library.toString(), RTLD_LAZY | flag});
    }

    private static void close(Pointer handle) {
        function("dlclose").invokeInt(new Object[] {handle});
    }

    private static Function function(Pointer library, String name) {
        return Function.getFunction(function("dlsym").invokePointer(new Object[] {library, name}));
    }

    private static Function function(String name) {
        return NativeLibrary.getProcess().getFunction(name);
    }
}
