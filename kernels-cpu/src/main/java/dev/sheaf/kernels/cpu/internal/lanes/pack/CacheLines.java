package dev.sheaf.kernels.cpu.internal.lanes.pack;

import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Field;
import org.jspecify.annotations.Nullable;

/**
 * Where arrays lie among the cache's lines. Java aligns them to eight bytes, and a vector that straddles two lines costs
 * two accesses. The answers are hints, which hold until the collector moves an array: a wrong one costs only time.
 */
public final class CacheLines {
    /** The length of a line, and of the widest vector. */
    static final int BYTES = 64;

    /** An array's header, and its first element's distance from its address. */
    private static final int HEADER_BYTES = 16;

    /** A compressed reference counts in units of eight bytes, once the heap has addresses past 32 bits. */
    private static final int REFERENCE_UNIT =
            System.getProperty("java.vm.compressedOopsMode", "32-bit").equals("32-bit") ? 1 : Long.BYTES;

    /** {@code Unsafe.getInt}, the one way to see an address. */
    private static final @Nullable MethodHandle GET_INT = findGetInt();

    private CacheLines() {}

    /** The bytes from an array's first element to the start of a line. */
    static int gapBefore(Object array) {
        if (GET_INT == null) {
            return 0;
        }
        try {
            int reference = (int) GET_INT.invokeExact((Object) new Object[] {array}, (long) HEADER_BYTES);
            return -(reference * REFERENCE_UNIT + HEADER_BYTES) & (BYTES - Long.BYTES);
        } catch (Throwable e) {
            throw new IllegalStateException(e);
        }
    }

    private static @Nullable MethodHandle findGetInt() {
        // From JDK 24 on it prints a warning, unless it is allowed, as it is by Spark's launcher.
        if (Runtime.version().feature() >= 24
                && !ManagementFactory.getRuntimeMXBean()
                        .getInputArguments()
                        .contains("--sun-misc-unsafe-memory-access=allow")) {
            return null;
        }
        try {
            Class<?> unsafe = Class.forName("sun.misc.Unsafe");
            Field instance = unsafe.getDeclaredField("theUnsafe");
            instance.setAccessible(true);
            return MethodHandles.lookup()
                    .findVirtual(unsafe, "getInt", methodType(int.class, Object.class, long.class))
                    .bindTo(instance.get(null));
        } catch (ReflectiveOperationException absent) {
            return null;
        }
    }
}
