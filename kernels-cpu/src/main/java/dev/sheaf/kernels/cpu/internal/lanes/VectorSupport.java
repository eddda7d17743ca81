package dev.sheaf.kernels.cpu.internal.lanes;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import java.util.Optional;

/** Whether this JVM turns the Vector API into SIMD instructions. Emulated, it is far slower than LAPACK. */
public final class VectorSupport {
    private static final String MODULE = "jdk.incubator.vector";
    private static final int OPTIMISING_TIER = 4;

    private VectorSupport() {}

    /** What keeps the lanes tier from running well here, if anything does. It loads no Vector API class. */
    public static Optional<String> obstacle() {
        if (ModuleLayer.boot().findModule(MODULE).isEmpty()) {
            return Optional.of("the JVM was started without --add-modules=" + MODULE);
        }
        try {
            return hotSpotObstacle();
        } catch (IllegalArgumentException | LinkageError e) {
            return Optional.of("this JVM does not show the options of HotSpot's C2 compiler (" + e + ")");
        }
    }

    private static Optional<String> hotSpotObstacle() {
        boolean stopsEarly = isOn("TieredCompilation") && number("TieredStopAtLevel") < OPTIMISING_TIER;
        if (!isOn("UseCompiler") || stopsEarly) {
            return Optional.of("the C2 compiler is off (-Xint or -XX:TieredStopAtLevel)");
        }
        if (!isOn("UseFMA")) {
            return Optional.of("the CPU has no fused multiply-add, or -XX:-UseFMA hides it");
        }
        return switch (System.getProperty("os.arch")) {
            // On x86, C2 has no masks for a vector of two doubles.
            case "amd64", "x86_64" ->
                number("UseAVX") >= 2 ? narrowerThan(256) : Optional.of("the CPU has no AVX2, or -XX:UseAVX hides it");
            case "aarch64" -> incompleteSve().or(() -> narrowerThan(128));
            default -> Optional.of("the CPU is neither x86-64 nor AArch64");
        };
    }

    /** Where it uses SVE, JDK 17 compiles no comparison, blend or shuffle, and does not fall back on NEON's. */
    private static Optional<String> incompleteSve() {
        return Runtime.version().feature() == 17 && number("UseSVE") > 0
                ? Optional.of("JDK 17 compiles too little of the Vector API for SVE (add -XX:UseSVE=0)")
                : Optional.empty();
    }

    private static Optional<String> narrowerThan(int bits) {
        return number("MaxVectorSize") * Byte.SIZE < bits
                ? Optional.of("-XX:MaxVectorSize allows no vectors of " + bits + " bits")
                : Optional.empty();
    }

    private static boolean isOn(String name) {
        return Boolean.parseBoolean(option(name));
    }

    private static int number(String name) {
        return Integer.parseInt(option(name));
    }

    private static String option(String name) {
        return ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
                .getVMOption(name)
                .getValue();
    }
}
