package dev.sheaf.kernels.cpu.internal.lapack.library;

import com.sun.jna.NativeLibrary;
import java.lang.module.ModuleDescriptor.Version;

/** The C library that the bundled OpenBLAS needs on Linux, once the build has relinked it. */
final class Glibc {
    static final Version OLDEST = Version.parse("2.28");

    private Glibc() {}

    /** Throws, naming both versions, if this host's is too old. */
    static void check() {
        check(NativeLibrary.getProcess().getFunction("gnu_get_libc_version").invokeString(new Object[0], false));
    }

    static void check(String version) {
        if (Version.parse(version).compareTo(OLDEST) < 0) {
            throw new IllegalStateException("Sheaf's OpenBLAS needs glibc " + OLDEST + " or later, and this host has "
                    + version + ". Use a system or image such as EL8, Amazon Linux 2023, Ubuntu 20.04 or Debian 11.");
        }
    }
}
