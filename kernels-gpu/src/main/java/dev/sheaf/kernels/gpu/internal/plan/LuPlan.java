package dev.sheaf.kernels.gpu.internal.plan;

import static dev.sheaf.kernels.gpu.internal.plan.Parameters.flag;

import dev.sheaf.kernels.ElementType;
import dev.sheaf.kernels.Shape;
import dev.sheaf.kernels.gpu.internal.plan.Library.Block;
import dev.sheaf.kernels.gpu.internal.plan.Library.Buffer;
import dev.sheaf.kernels.gpu.internal.plan.Library.Step;
import dev.sheaf.kernels.gpu.internal.plan.Library.Triangle;
import dev.sheaf.kernels.ops.Lu;
import java.util.List;

/** LU, by {@code lu.cuh} or in blocks with cuBLAS. */
final class LuPlan {
    private LuPlan() {}

    static Plan of(Lu lu, ElementType type, Shape shape) {
        int m = shape.rows();
        int n = shape.cols();
        Parameters parameters = new Parameters(m, n, GpuTuning.LU_PANEL, 0, List.of(flag(lu.pivoting())));
        if (GpuTuning.isBatched(m, n)) {
            SizeClass size = SizeClass.of(m, n, 0, GpuTuning.byStrips(type, m, n));
            return Plan.batched("lu.cuh", "Lu<" + size.arguments(type) + ">", parameters);
        }
        return Plan.large("LargeLu<" + SizeClass.cudaName(type) + ">", parameters, library -> inBlocks(library, shape));
    }

    /** After each panel, U12 = L11^-1 A12 and A22 -= L21 U12. */
    private static void inBlocks(Library library, Shape shape) {
        Block a = library.allocate(Buffer.FACTORS, shape.rows(), shape.cols());
        library.allocate(Buffer.INTEGERS, shape.min(), 1);
        library.allocate(Buffer.SIDE_INTEGERS, shape.rows(), 1);
        library.step(Step.BEGIN);
        for (int first = 0; first < shape.min(); first += GpuTuning.LU_PANEL) {
            library.step(Step.MIDDLE, first);
            int width = Math.min(GpuTuning.LU_PANEL, shape.min() - first);
            int end = first + width;
            Block u12 = a.part(first, end, width, a.cols() - end);
            Block l21 = a.part(end, first, a.rows() - end, width);
            if (u12.cols() > 0) {
                library.trsm(a.part(first, first, width, width), Triangle.UNIT_LOWER, u12);
            }
            if (u12.cols() > 0 && l21.rows() > 0) {
                library.gemm(-1, l21, false, u12, 1, a.part(end, end, l21.rows(), u12.cols()));
            }
        }
        library.step(Step.FINISH);
    }
}
