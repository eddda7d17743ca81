package dev.sheaf.kernels.gpu.internal.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CopyCrewTest {
    private final CopyCrew crew = new CopyCrew(task -> new Thread(task).start(), 3);

    @ParameterizedTest
    @ValueSource(ints = {0, 1, CopyCrew.PART_BYTES, 40 * CopyCrew.PART_BYTES + 8})
    void copiesEveryByte(int bytes) {
        assertCopies(crew, bytes);
        assertCopies(crew, bytes);
    }

    @Test
    void doesNotWaitForThreadsThatNeverStart() {
        List<Runnable> queued = new ArrayList<>();
        CopyCrew stalled = new CopyCrew(queued::add, 3);

        assertCopies(stalled, 10 * CopyCrew.PART_BYTES);
        assertCopies(stalled, 10 * CopyCrew.PART_BYTES);

        assertThat(queued).hasSize(3);
    }

    @Test
    void anInterruptedCallerWaitsForEveryPartAndGetsAnAssistantsFailure() {
        Thread caller = Thread.currentThread();
        CompletableFuture<Boolean> assisted = new CompletableFuture<>();
        AtomicInteger ended = new AtomicInteger();
        caller.interrupt();

        assertThatIllegalStateException()
                .isThrownBy(() -> crew.copy(ByteBuffer.allocate(8 * CopyCrew.PART_BYTES), (part, offset) -> {
                    if (Thread.currentThread().equals(caller)) {
                        assisted.join();
                        ended.incrementAndGet();
                    } else {
                        assisted.complete(true);
                        LockSupport.parkNanos(20_000_000);
                        ended.incrementAndGet();
                        throw new IllegalStateException();
                    }
                }));

        assertThat(Thread.interrupted()).isTrue();
        assertThat(ended).hasValue(8);
    }

    private static void assertCopies(CopyCrew crew, int bytes) {
        byte[] source = new byte[bytes];
        new Random(bytes).nextBytes(source);
        ByteBuffer target = ByteBuffer.allocate(bytes);

        crew.copy(target, (part, offset) -> part.put(source, offset, part.capacity()));

        assertThat(target.mismatch(ByteBuffer.wrap(source))).isEqualTo(-1);
    }
}
