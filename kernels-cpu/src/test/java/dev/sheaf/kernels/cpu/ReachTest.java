package dev.sheaf.kernels.cpu;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.kernels.Backend;
import dev.sheaf.kernels.ElementType;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.conformance.Reach;
import dev.sheaf.kernels.cpu.internal.composed.ComposedBackend;
import dev.sheaf.kernels.cpu.internal.lanes.LanesBackend;
import dev.sheaf.kernels.ops.Ols;
import dev.sheaf.kernels.ops.OlsOfFactor;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ReachTest {
    @Test
    void lapackAndItsFormulasTakeEverything() {
        Backend lapack = CpuBackends.lapack();
        Backend formulas = new ComposedBackend(lapack);
        assertThat(Reach.table(problem -> lapack.supports(problem) || formulas.supports(problem)))
                .isEqualTo(Reach.table(problem -> true));
    }

    @Test
    void lanesFinishPlainFitsOfUpTo63Coefficients() {
        BiPredicate<Ols, Integer> takes = (model, order) -> new LanesBackend()
                .supports(new Problem(new OlsOfFactor(model), ElementType.F64, List.of(OlsOfFactor.shape(order))));
        assertThat(IntStream.range(2, 200).filter(order -> takes.test(new Ols(true, 0), order)))
                .isEqualTo(IntStream.rangeClosed(2, 64).boxed().toList());
        assertThat(takes.test(new Ols(true, 1), 5)).isFalse();
    }

    @Test
    void lanesTakeWhatIsPinned() {
        assertThat(Reach.table(new LanesBackend()::supports)).isEqualTo("""
                        lu                   F32 F64           1..128   3..2048  33..1024 3..2048
                        lu                   C64 C128          1..128   3..2048  33..512  3..2048
                        unpivoted_lu         F32 F64           1..128   3..2048  33..1024 3..2048
                        unpivoted_lu         C64 C128          1..128   3..2048  33..512  3..2048
                        qr                   F32 F64           1..128   3..2048  33..1024 3..2048
                        qr                   C64 C128          1..128   3..2048  33..512  3..2048
                        complete_qr          F32 F64           1..128   3..181   33..181  3..2048
                        complete_qr          C64 C128          1..128   3..128   33..128  3..2048
                        pivoted_qr           F32 F64           1..128   3..2048  33..1024 3..2048
                        svd                  F32 F64           1..128   3..2048  33..1024 3..2048
                        svd                  C64 C128          1..128   3..2048  33..512  3..2048
                        full_svd             F32 F64           1..128   3..181   33..181  3..181
                        full_svd             C64 C128          1..128   3..128   33..128  3..128
                        singular_values      F32 F64           1..128   3..2048  33..1024 3..2048
                        singular_values      C64 C128          1..128   3..2048  33..512  3..2048
                        gels                 F32 F64           1..128   3..      33..     3..2048
                        gels                 C64 C128          1..128   3..2048  33..512  3..2048
                        gelsy                F32 F64           1..128   3..      33..     3..2048
                        gelsy                C64 C128          1..128   3..2048  33..512  3..2048
                        gelsd                F32 F64           1..128   3..      33..     3..2048
                        gelsd                C64 C128          1..128   3..2048  33..512  3..2048
                        pinv                 F32 F64           1..128   3..2048  33..1024 3..2048
                        householder_product  F32 F64           1..128   3..2048  33..1024
                        ormqr                F32 F64           1..128   3..2048  33..1024 3..2048
                        ormqr                C64 C128          1..128   3..2048  33..512  3..2048
                        matmul               F32 F64 C64 C128  1..16    3..64    none     3..45
                        gemm                 F32 F64 C64 C128  1..16    3..64    none     3..45
                        cholesky             F32 F64 C64 C128  1..96
                        solve                F32 F64           1..64
                        solve                C64 C128          1..48
                        definite_solve       F32 F64           1..64
                        definite_solve       C64 C128          1..48
                        unestimated_solve    F32 F64 C64 C128  1..128
                        inverse              F32 F64           1..128
                        inverse              C64 C128          1..48
                        det                  F32 F64 C64 C128  1..128
                        triangular_solve     F32 F64 C64 C128  1..96
                        tridiagonal_solve    F32 F64 C64 C128  1..2048
                        eigh                 F32 F64 C64 C128  1..128
                        eig                  F32 F64           2..128
                        schur                F32 F64           2..128
                        polar                F32 F64           1..16
                        expm                 F32 F64           1..128
                        cholesky_update      F32 F64           1..96
                        cholesky_solve       F32 F64           1..96
                        lu_solve             F32 F64           1..96
                        generalized_eigh     F32 F64           1..128
                        """);
    }
}
