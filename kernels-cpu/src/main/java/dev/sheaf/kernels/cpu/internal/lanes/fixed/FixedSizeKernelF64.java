package dev.sheaf.kernels.cpu.internal.lanes.fixed;

import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.WIDTH;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.ElementType;
import dev.sheaf.kernels.Kernel;
import dev.sheaf.kernels.Operation;
import dev.sheaf.kernels.Output;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.Shape;
import dev.sheaf.kernels.Status;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackingF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.Referral;
import dev.sheaf.kernels.ops.Qr;
import dev.sheaf.kernels.ops.Svd;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;

/**
 * Runs {@link FixedStepsF64} on a few packs at a time. Those have no branches, and take only moderate matrices of full rank.
 * The hard ones of a batch then go to the general kernel together.
 */
public final class FixedSizeKernelF64 implements Kernel {
    /** Enough to hide the wait for a root and a quotient, and few enough for the L1 cache. */
    private static final int PACKS = 4;

    private final FixedStepsF64 steps;
    private final Referral general;

    /** A row for each pack. */
    private final PackF64 scratch;

    /** For each pack, the way in for each argument, and the way out for each output. */
    private final PackingF64[][] inputs = new PackingF64[PACKS][];

    private final PackingF64[][] outputs = new PackingF64[PACKS][];

    /** How many of the outputs depend on the matrix. The others are copied from the first pack's. */
    private int varying;

    private int[] hard = {};

    private FixedSizeKernelF64(FixedStepsF64 steps, Problem whole, Problem problem, Supplier<Kernel> general) {
        this.steps = steps;
        this.general = new Referral(general);
        scratch = PackF64.tiled(PACKS, steps.slots);
        for (int pack = 0; pack < PACKS; pack++) {
            inputs[pack] = packings(scratch.at(pack, 0), problem.shapes(), problem.shapes());
            outputs[pack] = packings(scratch.at(pack, steps.verdict + 1), outputShapes(whole), outputShapes(problem));
        }
        for (int slot = steps.verdict + 1; slot < steps.constants; varying++) {
            slot += (int) whole.outputs().get(varying).shape().size();
        }
    }

    /** A kernel of the problem's size if there is one, and else the general kernel. */
    public static Kernel orElse(Problem problem, Supplier<Kernel> general) {
        int order = problem.shape().rows();
        List<Shape> shapes = List.of(new Shape(order, order), new Shape(order, 1));
        Operation operation = wholeOf(problem.operation());
        FixedStepsF64 steps =
                Collections.indexOfSubList(shapes, problem.shapes()) == 0 ? FixedSizesF64.find(operation, order) : null;
        return steps == null
                ? general.get()
                : new FixedSizeKernelF64(
                        steps, new Problem(operation, problem.type(), problem.shapes()), problem, general);
    }

    @Override
    public void run(List<Batch> arguments, Result result) {
        int count = arguments.get(0).count();
        int hardCount = 0;
        for (int first = 0; first < count; first += PACKS * WIDTH) {
            int end = Math.min(count, first + PACKS * WIDTH);
            compute(arguments, result, first, end);
            hardCount = noteHard(first, end, hardCount);
        }
        for (int i = varying; i < outputs[0].length; i++) {
            for (int done = WIDTH; done < count; done *= 2) {
                result.get(i).copyTo(0, result.get(i), done, Math.min(done, count - done));
            }
        }
        for (int matrix = 0; matrix < count; matrix++) {
            result.setStatus(matrix, Status.OK);
        }
        if (hardCount > 0) {
            general.run(arguments, result, Arrays.copyOf(hard, hardCount));
        }
    }

    @Override
    public void close() {
        general.close();
    }

    private void compute(List<Batch> arguments, Result result, int first, int end) {
        int packs = 0;
        for (int matrix = first; matrix < end; matrix += WIDTH, packs++) {
            for (int i = 0; i < inputs[packs].length; i++) {
                inputs[packs][i].pack(arguments.get(i), matrix, Math.min(WIDTH, end - matrix));
            }
        }
        steps.run(scratch.data(), scratch.origin(), scratch.at(packs, 0), scratch.rowStep());
        for (int matrix = first, pack = 0; matrix < end; matrix += WIDTH, pack++) {
            for (int i = 0, written = matrix == 0 ? outputs[pack].length : varying; i < written; i++) {
                Batch output = result.get(i);
                if (output.type() == ElementType.I32) {
                    outputs[pack][i].unpackIntegers(output, matrix, Math.min(WIDTH, end - matrix));
                } else {
                    outputs[pack][i].unpack(output, matrix, Math.min(WIDTH, end - matrix));
                }
            }
        }
    }

    /** Adds to the first {@code noted} hard matrices, and returns their new number. */
    private int noteHard(int first, int end, int noted) {
        int count = noted;
        for (int i = 0; i < end - first; i++) {
            if (scratch.get(i / WIDTH, steps.verdict, i % WIDTH) == 0) {
                hard = count < hard.length ? hard : Arrays.copyOf(hard, 2 * count + WIDTH);
                hard[count++] = first + i;
            }
        }
        return count;
    }

    /** For matrices that lie one after the other, of which the top left corners are wanted. */
    private PackingF64[] packings(int origin, List<Shape> shapes, List<Shape> corners) {
        PackingF64[] packings = new PackingF64[shapes.size()];
        for (int i = 0, at = origin;
                i < packings.length;
                at += (int) shapes.get(i++).size() * WIDTH) {
            Shape corner = corners.get(i);
            packings[i] = new PackingF64(new PackF64(
                    scratch.data(),
                    at,
                    corner.rows(),
                    corner.cols(),
                    shapes.get(i).cols() * WIDTH,
                    WIDTH));
        }
        return packings;
    }

    private static List<Shape> outputShapes(Problem problem) {
        return problem.outputs().stream().map(Output::shape).toList();
    }

    /** The operation whose outputs for a square matrix include this one's. */
    private static Operation wholeOf(Operation operation) {
        if (operation instanceof Svd svd) {
            return new Svd(svd.vectors() == Svd.Vectors.NONE ? Svd.Vectors.NONE : Svd.Vectors.THIN);
        }
        return operation.equals(new Qr(Qr.Mode.COMPLETE, false)) ? new Qr(Qr.Mode.REDUCED, false) : operation;
    }
}
