package dev.sheaf.kernels.gpu.internal.plan;

import java.util.List;

/** The numbers that a kernel is launched with. The top of each kernel's header says what they mean to it. */
public record Parameters(int rows, int cols, int extra, double threshold, List<Integer> options) {
    static int flag(boolean value) {
        return value ? 1 : 0;
    }
}
