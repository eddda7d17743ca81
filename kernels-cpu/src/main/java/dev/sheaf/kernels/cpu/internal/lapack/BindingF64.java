package dev.sheaf.kernels.cpu.internal.lapack;

import static org.bytedeco.openblas.global.openblas.LAPACK_COL_MAJOR;

import dev.sheaf.kernels.ElementType;
import dev.sheaf.kernels.ops.Transpose;
import org.bytedeco.javacpp.DoublePointer;
import org.bytedeco.javacpp.IntPointer;

/** What the families of routines share: workspace, and LAPACK's one-letter options. */
abstract class BindingF64 {
    static final int LAYOUT = LAPACK_COL_MAJOR;
    static final byte NO = 'N';

    final boolean complex;
    private final Arena arena;

    interface NeedsWork {
        int call(DoublePointer work, int size);
    }

    BindingF64(Arena arena) {
        this.arena = arena;
        this.complex = arena.type().isComplex();
    }

    /** Gives a routine just the workspace that it asks for, since the size picks its blocking and so its bits. */
    Routine withWork(NeedsWork routine) {
        DoublePointer answer = scalar(Complex.ZERO);
        Routine query = () -> routine.call(answer, -1);
        query.run();
        // In single precision, a large size may have been rounded down.
        int size = Math.max(1, (int) Math.nextUp(answer.get()));
        DoublePointer work = work(size);
        return () -> routine.call(work, size);
    }

    DoublePointer work(long length) {
        return new DoublePointer(arena.allocate(arena.type(), length));
    }

    /** The {@code rwork} that only complex routines take. */
    DoublePointer realWork(long length) {
        return new DoublePointer(arena.allocate(arena.type().real(), complex ? length : 0));
    }

    IntPointer intWork(long length) {
        return new IntPointer(arena.allocate(ElementType.I32, length));
    }

    DoublePointer scalar(Complex value) {
        Matrix scalar = arena.matrix(1, 1);
        scalar.set(0, 0, value);
        return scalar.doubles();
    }

    byte code(Transpose op) {
        return op == Transpose.NONE ? NO : (byte) (op == Transpose.H && complex ? 'C' : 'T');
    }

    static byte code(Region triangle) {
        return (byte) (triangle.isLower() ? 'L' : 'U');
    }
}
