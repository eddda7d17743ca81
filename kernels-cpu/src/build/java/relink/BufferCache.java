import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Map;

/**
 * Lets a thread take back the buffer that it last returned to OpenBLAS, without the lock. One SVD of 160x160 borrows a buffer
 * over a thousand times, and sixteen threads that queue for each are hardly faster than four.
 *
 * <p>Each thread has one of 64 slots, by a hash. A buffer enters or leaves a slot only by an atomic exchange, so it has one owner
 * even when threads share a slot, nest their calls or end. The code is given in bytes, since a build needs no C compiler:
 *
 * <pre>
 * alloc(kind) { buffer = exchange(slot(), NULL); return buffer ? buffer : blas_memory_alloc(kind); }
 * free(buffer) { other = exchange(slot(), buffer); if (other) blas_memory_free(other); }
 * </pre>
 */
final class BufferCache {
    private static final String ALLOC = "blas_memory_alloc";
    private static final String FREE = "blas_memory_free";

    /** A cache line for each slot. */
    private static final int TABLE_BYTES = 64 * 64;

    /** Leaves the address of the slot in rdx. A name among the bytes stands for its distance from the end of the instruction. */
    private static final String FIND_SLOT = """
            64 48 8b 04 25 00 00 00 00 ; mov  rax, fs:0            the thread's control block
            48 c1 e8 0c                ; shr  rax, 12
            69 c0 47 86 c8 61          ; imul eax, eax, 0x61c88647  Fibonacci hashing
            c1 e8 1a                   ; shr  eax, 26
            c1 e0 06                   ; shl  eax, 6
            48 8d 15 table             ; lea  rdx, [table]
            48 01 c2                   ; add  rdx, rax
            """;

    private static final String TAKE = """
            31 c0                      ; xor  eax, eax
            48 87 02                   ; xchg [rdx], rax
            48 85 c0                   ; test rax, rax
            0f 84 original             ; jz   blas_memory_alloc
            c3                         ; ret
            """;

    private static final String GIVE = """
            48 87 3a                   ; xchg [rdx], rdi
            48 85 ff                   ; test rdi, rdi
            0f 85 original             ; jnz  blas_memory_free
            c3                         ; ret
            """;

    private BufferCache() {}

    static void addTo(SharedObject library) {
        int table = library.addVariables(TABLE_BYTES);
        wrap(library, ALLOC, FIND_SLOT + TAKE, table);
        wrap(library, FREE, FIND_SLOT + GIVE, table);
    }

    private static void wrap(SharedObject library, String function, String listing, int table) {
        Map<String, Integer> addresses = Map.of("table", table, "original", library.addressOf(function));
        ByteBuffer code = ByteBuffer.allocate(listing.length()).order(ByteOrder.LITTLE_ENDIAN);
        for (String word : listing.replaceAll(";.*", "").trim().split("\\s+")) {
            if (addresses.containsKey(word)) {
                code.putInt(addresses.get(word) - (library.endOfCode() + code.position() + Integer.BYTES));
            } else {
                code.put((byte) HexFormat.fromHexDigits(word));
            }
        }
        library.redirect(function, library.addCode(Arrays.copyOf(code.array(), code.position())));
    }
}
