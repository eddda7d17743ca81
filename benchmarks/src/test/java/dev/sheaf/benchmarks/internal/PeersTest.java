package dev.sheaf.benchmarks.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sheaf.kernels.Backend;
import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.ElementType;
import dev.sheaf.kernels.Output;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.Shape;
import dev.sheaf.kernels.cpu.CpuBackends;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class PeersTest {
    static Stream<Heat> heats() {
        return Stream.of(Workload.values()).flatMap(workload -> Stream.of(
                        ElementType.F64, ElementType.F32, ElementType.C128, ElementType.C64)
                .flatMap(type -> Stream.of(
                                new Shape(1, 1), new Shape(4, 4), new Shape(8, 8), new Shape(20, 3), new Shape(3, 7))
                        .filter(workload.inputs()::fit)
                        .map(shape -> new Heat(workload, type, shape))));
    }

    @ParameterizedTest
    @MethodSource("heats")
    void everyPeerGivesSheafsOutputs(Heat heat) {
        Batch[] arguments = heat.arguments(0).toArray(Batch[]::new);
        Result expected = CpuBackends.lapack().run(heat.workload().operation(), arguments);
        for (Backend peer : List.of(new BreezePeer(), new EjmlPeer(), new OpenBlasPeer())) {
            if (!peer.supports(heat.problem())) {
                continue;
            }
            Result actual = peer.run(heat.workload().operation(), arguments);
            Accuracy.check(peer.name(), heat, List.of(arguments), actual);
            if (peer instanceof EjmlPeer
                    && heat.workload() == Workload.LU
                    && heat.type().isComplex()) {
                // It pivots by the modulus, not by |re| + |im|, so its factors are others.
                continue;
            }
            for (Output output : heat.problem().outputs()) {
                Batch got = actual.get(output.name());
                Batch wanted = expected.get(output.name());
                for (int i = 0; i < wanted.count() * wanted.shape().size(); i++) {
                    // Magnitudes, because peers choose their own signs.
                    double size = magnitude(wanted, i);
                    assertThat(magnitude(got, i))
                            .as("%s of %s", output.name(), peer.name())
                            .isCloseTo(size, within(Math.sqrt(heat.type().eps()) * (1 + size)));
                }
            }
        }
    }

    /** At this size, an OpenBLAS that was left with its threads ends the JVM. */
    @Test
    void aLargeLuIsSafeOnEveryContestant() {
        Heat heat = new Heat(Workload.LU, ElementType.F64, new Shape(256, 256));
        Batch a = heat.arguments(0).get(0).first(1);
        for (Backend backend : List.of(new BreezePeer(), new OpenBlasPeer(), CpuBackends.lapack())) {
            Accuracy.check(
                    backend.name(),
                    heat,
                    List.of(a),
                    backend.run(heat.workload().operation(), a));
        }
    }

    private static double magnitude(Batch batch, int index) {
        int cols = batch.shape().cols();
        int matrix = (int) (index / batch.shape().size());
        int row = index / cols % batch.shape().rows();
        return Math.hypot(batch.real(matrix, row, index % cols), batch.imag(matrix, row, index % cols));
    }
}
