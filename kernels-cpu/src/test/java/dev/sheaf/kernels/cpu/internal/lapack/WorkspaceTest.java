package dev.sheaf.kernels.cpu.internal.lapack;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.kernels.ElementType;
import dev.sheaf.kernels.cpu.internal.lapack.library.OpenBlas;
import dev.sheaf.kernels.cpu.internal.lapack.memory.Arena;
import dev.sheaf.kernels.cpu.internal.lapack.memory.Complex;
import dev.sheaf.kernels.cpu.internal.lapack.memory.Matrix;
import dev.sheaf.kernels.cpu.internal.lapack.routines.BlasF32;
import dev.sheaf.kernels.cpu.internal.lapack.routines.Lapack;
import dev.sheaf.kernels.cpu.internal.lapack.routines.OrthogonalRoutines;
import dev.sheaf.kernels.ops.Transpose;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Workspace of sizes that do not fit an int or a float. These routines touch hardly any of the vast operands' pages. */
class WorkspaceTest {
    private final Arena arena = new Arena(ElementType.F32);

    @BeforeAll
    static void load() {
        OpenBlas.load();
    }

    @AfterEach
    void free() {
        arena.free();
    }

    /** LAPACK asks for 32 entries a column, which wraps to a negative size, or to a small one. */
    @ParameterizedTest
    @ValueSource(ints = {68_000_000, (1 << 27) + 1})
    void aRowTooLongForTheQueryIsFactoredAndReflected(int length) {
        OrthogonalRoutines routines = Lapack.on(arena).orthogonal();
        Matrix row = arena.matrix(1, length);
        Matrix tau = arena.matrix(1, 1);
        row.set(0, length - 1, Complex.real(3));

        assertThat(routines.geqr2(row, tau).info()).isZero();
        assertThat(routines.orm2r(Transpose.H, arena.matrix(1, 1), tau, row).info())
                .isZero();
        assertThat(row.get(0, length - 1)).isEqualTo(Complex.real(3));
    }

    @Test
    void aSizeThatSinglePrecisionRoundsDownIsStillMet() {
        int needed = (1 << 24) + 1;
        List<Integer> sizes = new ArrayList<>();
        new BlasF32(arena)
                .withWork((work, size) -> {
                    work.put((float) needed);
                    sizes.add(size);
                    return 0;
                })
                .run();

        assertThat(sizes).containsExactly(-1, needed + 1);
    }
}
