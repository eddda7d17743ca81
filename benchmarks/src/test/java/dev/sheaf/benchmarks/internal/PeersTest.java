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
        return Stream.of(Workload.values()).flatMap(workload -> Stream.of(ElementType.F64, ElementType.F32)
                .flatMap(type -> Stream.of(new Shape(1, 1), new Shape(8, 8), new Shape(20, 3), new Shape(3, 7))
                        .map(shape -> new Heat(workload, type, shape))));
    }

    @ParameterizedTest
    @MethodSource("heats")
    void everyPeerGivesSheafsOutputs(Heat heat) {
        Batch[] arguments = heat.arguments(0).toArray(Batch[]::new);
        Result expected = CpuBackends.lapack().run(heat.workload().operation(), arguments);
        for (Backend peer : List.of(new BreezePeer(), new EjmlPeer(), new OpenBlasPeer())) {
            Result actual = peer.run(heat.workload().operation(), arguments);
            Accuracy.check(peer.name(), heat, List.of(arguments), actual);
            for (Output output : heat.problem().outputs()) {
                Batch got = actual.get(output.name());
                Batch wanted = expected.get(output.name());
                for (int i = 0; i < wanted.count() * wanted.stride(); i++) {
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
        return Math.abs(batch.type() == ElementType.I32 ? batch.ints()[index] : Values.get(batch.array(), index));
    }
}
