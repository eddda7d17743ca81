import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;

/**
 * Runs each master for each of its sizes, and writes what it did as straight-line kernels. The arguments are the main sources,
 * and a folder that gets the new ones under {@code fixed} and their single-precision twins under {@code fixed-single}.
 */
final class WriteFixedKernels {
    private static final String LANES = "dev/sheaf/kernels/cpu/internal/lanes/";

    /** The sizes of geometry and imaging. Code grows with the cube of the size, and the JIT's time with it. */
    private static final int MOST_ORDER = 4;

    /** QR as reflectors is a chain of roots and quotients with little between, and gains up to here. */
    private static final int MOST_RAW_QR_ORDER = 8;

    private static final String FILE = """
            /* Written by WriteFixedKernels. */
            package dev.sheaf.kernels.cpu.internal.lanes.fixed;

            import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.*;
            import static jdk.incubator.vector.DoubleVector.*;

            import dev.sheaf.kernels.Operation;
            import dev.sheaf.kernels.cpu.internal.lanes.pack.RangeCheckF64;
            import dev.sheaf.kernels.ops.*;
            import jdk.incubator.vector.DoubleVector;

            final class FixedSizesF64 {
            static @org.jspecify.annotations.Nullable FixedStepsF64 find(Operation operation, int order) {
            %sreturn null;
            }
            %s}
            """;

    /** @param operation Java for the operation that it computes */
    private record Kernel(String operation, int mostOrder, BiConsumer<Program, Integer> master) {
        Kernel(String operation, BiConsumer<Program, Integer> master) {
            this(operation, MOST_ORDER, master);
        }
    }

    private WriteFixedKernels() {}

    private static List<Kernel> kernels() {
        List<Kernel> kernels = new ArrayList<>();
        kernels.add(new Kernel("Det()", SystemMaster::det));
        for (QrMaster.Mode mode : QrMaster.Mode.values()) {
            int most = mode == QrMaster.Mode.RAW ? MOST_RAW_QR_ORDER : MOST_ORDER;
            kernels.add(new Kernel("Qr(Qr.Mode." + mode + ", false)", most, (p, n) -> QrMaster.qr(p, n, mode)));
        }
        for (boolean flag : List.of(false, true)) {
            kernels.add(new Kernel("Lu(" + flag + ")", (p, n) -> LuMaster.lu(p, n, flag)));
            kernels.add(new Kernel("Cholesky(" + flag + ", false)", (p, n) -> CholeskyMaster.cholesky(p, n, flag)));
            kernels.add(new Kernel("Inverse(" + flag + ")", (p, n) -> SystemMaster.inverse(p, n, flag)));
            kernels.add(
                    new Kernel("Solve(Solve.Assume.GENERAL, " + flag + ")", (p, n) -> SystemMaster.solve(p, n, flag)));
            kernels.add(new Kernel(
                    "Svd(Svd.Vectors." + (flag ? "THIN)" : "NONE)"), (p, n) -> JacobiMaster.svd(p, n, flag)));
            for (boolean lower : List.of(false, true)) {
                kernels.add(new Kernel(
                        "Eigh(" + lower + ", " + flag + ", Eigh.ALL)", (p, n) -> JacobiMaster.eigh(p, n, lower, flag)));
            }
        }
        return kernels;
    }

    public static void main(String[] args) throws IOException {
        StringBuilder choices = new StringBuilder();
        StringBuilder classes = new StringBuilder();
        for (Kernel kernel : kernels()) {
            for (int order = 2; order <= kernel.mostOrder; order++) {
                String name = kernel.operation.replaceAll("\\w+\\.", "").replaceAll("\\W+", "_") + order;
                Program program = new Program();
                kernel.master.accept(program, order);
                choices.append("if (order == %d && operation.equals(new %s)) return %s.make();%n"
                        .formatted(order, kernel.operation, name));
                classes.append("%nprivate static final class %s extends FixedStepsF64 {%n".formatted(name));
                // Behind a method of this type, the verifier does not load the kernels that go unused.
                classes.append("static FixedStepsF64 make() { return new %s(); }%n%n%s}%n"
                        .formatted(name, program.members(name)));
            }
        }
        Path folder = Path.of(args[1], "fixed");
        write(folder.resolve(LANES + "fixed/FixedSizesF64.java"), FILE.formatted(choices, classes));
        write(
                folder.resolve(LANES + "pack/FixedTranspositionsF64.java"),
                FixedTranspositions.derive(
                        Files.readString(Path.of(args[0], LANES + "pack/TranspositionF64.java")),
                        IntStream.rangeClosed(2, MOST_RAW_QR_ORDER)
                                .mapToObj(n -> n * n)
                                .toList()));
        DeriveSinglePrecision.main(new String[] {folder.toString(), folder + "-single"});
    }

    /** A file that is left alone is not compiled again. */
    private static void write(Path file, String source) throws IOException {
        if (!Files.exists(file) || !Files.readString(file).equals(source)) {
            Files.createDirectories(file.getParent());
            Files.writeString(file, source);
        }
    }
}
