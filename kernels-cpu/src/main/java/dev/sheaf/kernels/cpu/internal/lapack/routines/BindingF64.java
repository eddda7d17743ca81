package dev.sheaf.kernels.cpu.internal.lapack.routines;

import static org.bytedeco.openblas.global.openblas.LAPACK_COL_MAJOR;

import dev.sheaf.kernels.ElementType;
import dev.sheaf.kernels.cpu.internal.lapack.memory.Arena;
import dev.sheaf.kernels.cpu.internal.lapack.memory.Complex;
import dev.sheaf.kernels.cpu.internal.lapack.memory.Matrix;
import dev.sheaf.kernels.cpu.internal.lapack.memory.Region;
import dev.sheaf.kernels.ops.Transpose;
import org.bytedeco.javacpp.DoublePointer;
import org.bytedeco.javacpp.IntPointer;

/** What the families of routines share: workspace, and LAPACK's one-letter options. */
abstract class BindingF64 {
    static final int LAYOUT = LAPACK_COL_MAJOR;
    static final byte NO = 'N';

    /** Room for the triangle of a block of reflectors, and for any whole request of a small matrix. */
    private static final int BLOCK_REFLECTOR = 1 << 13;

    final boolean complex;
    private final Arena arena;

    public interface NeedsWork {
        int call(DoublePointer work, int size);
    }

    BindingF64(Arena arena) {
        this.arena = arena;
        this.complex = arena.type().isComplex();
    }

    /** Gives a routine just the workspace that it asks for, since the size picks its blocking and so its bits. */
    public Routine withWork(NeedsWork routine) {
        return bind(routine, Math.max(1, query(routine)));
    }

    /**
     * As above, for a routine that reflects the columns of {@code c} and needs {@code least} entries. It asks for a
     * block of rows even where C has too few to be worked in blocks, and with many columns that size overflows.
     */
    public Routine withWork(Matrix c, int least, NeedsWork routine) {
        long most = least + (long) c.rows() * c.cols() + BLOCK_REFLECTOR;
        return bind(routine, (int) Math.max(Math.max(1, least), Math.min(query(routine), most)));
    }

    /** Gives a routine the least workspace that it takes, with which it calls its unblocked form. */
    Routine unblocked(int least, NeedsWork routine) {
        return bind(routine, Math.max(1, least));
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

    private int query(NeedsWork routine) {
        DoublePointer answer = scalar(Complex.ZERO);
        Routine query = () -> routine.call(answer, -1);
        query.run();
        // In single precision, a large size may have been rounded down.
        return (int) Math.nextUp(answer.get());
    }

    private Routine bind(NeedsWork routine, int size) {
        DoublePointer work = work(size);
        return () -> routine.call(work, size);
    }
}
