// The threads that work on one matrix: a few lanes of a warp, a warp, or a block.
//
// Teams that share a warp move in step, because full-mask shuffles are the fast ones. So whatever syncs, votes or
// shuffles is reached by all of them: data may decide that only through anyInStep, and a team that is carried along
// must leave its matrix as it is. That keeps a matrix's bits independent of its neighbours.
#pragma once
#include "scalar.cuh"

namespace sheaf {

constexpr int WARP = 32;
constexpr unsigned WHOLE_WARP = 0xffffffff;

// WIDTH neighbouring lanes of a warp. Reductions have a fixed order and give every lane the same bits.
template <int WIDTH>
struct Lanes {
    static __device__ int lane() { return threadIdx.x % WIDTH; }

    template <class V>
    static __device__ V from(int source, V value) {
        return __shfl_sync(WHOLE_WARP, value, source, WIDTH);
    }

    template <class R>
    static __device__ Complex<R> from(int source, Complex<R> value) {
        return {from(source, value.re), from(source, value.im)};
    }

    template <class V>
    static __device__ V across(int bit, V value) {
        return __shfl_xor_sync(WHOLE_WARP, value, bit);
    }

    template <class R>
    static __device__ Complex<R> across(int bit, Complex<R> value) {
        return {across(bit, value.re), across(bit, value.im)};
    }

    template <class V, class Combine>
    static __device__ V reduce(V value, Combine combine) {
#pragma unroll
        for (int bit = WIDTH / 2; bit > 0; bit /= 2) value = combine(value, across(bit, value));
        return value;
    }

    template <class V>
    static __device__ V total(V value) {
        return reduce(value, [](V a, V b) { return a + b; });
    }

    // Loops stay rolled unless they are hot: a user waits for the compiler.
    template <int UNROLL = 1, class Visit>
    static __device__ void each(int begin, int end, Visit visit) {
#pragma unroll UNROLL
        for (int i = begin + lane(); i < end; i += WIDTH) visit(i);
    }

    template <class V, class Term, class Combine>
    static __device__ V fold(int begin, int end, V value, Term term, Combine combine) {
        each(begin, end, [&](int i) { value = combine(value, term(i)); });
        return reduce(value, combine);
    }

    template <class Term>
    static __device__ auto sum(int begin, int end, Term term) {
        using V = decltype(term(0));
        return fold(begin, end, V(0), term, [](V a, V b) { return a + b; });
    }

    template <class V, class Term>
    static __device__ V largest(int begin, int end, V floor, Term term) {
        return fold(begin, end, floor, term, [](V a, V b) { return a < b ? b : a; });
    }

    // The smallest index among those that have the largest key. Each lane brings N.
    template <class Key, int N>
    static __device__ int indexOfLargest(const Key (&keys)[N], const int (&indices)[N]) {
        auto own = [](auto term) {
            auto top = term(0);
#pragma unroll
            for (int n = 1; n < N; n++) top = top < term(n) ? term(n) : top;
            return top;
        };
        auto firstOwn = [&](auto isBest) {
            int index = 0x7fffffff;
#pragma unroll
            for (int n = 0; n < N; n++) index = smaller(index, isBest(n) ? indices[n] : 0x7fffffff);
            return index;
        };
#if __CUDA_ARCH__ >= 800
        // A whole warp reduces 32 bits in one instruction.
        if constexpr (WIDTH == WARP) {
            auto high = [&](int n) { return int(keys[n] >> (8 * sizeof(Key) - 32)); };
            auto low = [&](int n) { return sizeof(Key) > 4 ? unsigned(keys[n]) : 0; };
            int top = __reduce_max_sync(WHOLE_WARP, own(high));
            unsigned bottom = own([&](int n) { return high(n) == top ? low(n) : 0; });
            if constexpr (sizeof(Key) > 4) bottom = __reduce_max_sync(WHOLE_WARP, bottom);
            return __reduce_min_sync(WHOLE_WARP, firstOwn([&](int n) { return high(n) == top && low(n) == bottom; }));
        }
#endif
        Key top = reduce(own([&](int n) { return keys[n]; }), [](Key a, Key b) { return a < b ? b : a; });
        return reduce(firstOwn([&](int n) { return keys[n] == top; }), [](int a, int b) { return smaller(a, b); });
    }

    // The first index of largest magnitude.
    template <class Magnitude>
    static __device__ int argmax(int begin, int end, Magnitude magnitude) {
        decltype(orderKey(magnitude(0))) best = -1;
        int index = begin;
        each<4>(begin, end, [&](int i) {
            auto key = orderKey(magnitude(i));
            if (key > best) best = key, index = i;
        });
        return indexOfLargest({best}, {index});
    }

    // x[i] += factor(i) scale. Four loads precede the first store, an order that the compiler may not choose itself.
    template <class T, class Factor>
    static __device__ void addMultiple(T* x, int begin, int end, Factor factor, T scale) {
        int i = begin + lane();
#pragma unroll 1
        for (; i + 3 * WIDTH < end; i += 4 * WIDTH) {
            T sums[4];
#pragma unroll
            for (int u = 0; u < 4; u++) sums[u] = madd(factor(i + u * WIDTH), scale, x[i + u * WIDTH]);
#pragma unroll
            for (int u = 0; u < 4; u++) x[i + u * WIDTH] = sums[u];
        }
#pragma unroll 1
        for (; i < end; i += WIDTH) x[i] = madd(factor(i), scale, x[i]);
    }
};

// THREADS threads in groups of WIDTH lanes. A group works down a column, and the groups share out the columns.
template <int THREADS, int WIDTH>
struct Team {
    static constexpr int SIZE = THREADS, LANES = WIDTH, GROUPS = SIZE / LANES;
    using Group = Lanes<LANES>;
    using Warp = Lanes<smaller(SIZE, WARP)>;

    // The same threads, regrouped for a matrix of few columns.
    template <int COLS>
    using Narrow = Team<SIZE, smaller(larger(SIZE / COLS, 1), WARP)>;

    static __device__ int rank() { return threadIdx.x % SIZE; }
    static __device__ int group() { return rank() / LANES; }
    static __device__ bool leads() { return rank() == 0; }

    static __device__ void sync() {
        if constexpr (SIZE > WARP) {
            __syncthreads();
        } else {
            __syncwarp();
        }
    }

    // Syncs a block whose warps are at different places in the code, which __syncthreads does not allow.
    static __device__ void meet() { asm volatile("barrier.sync 1;" ::: "memory"); }

    // Whether the condition holds for any thread of this team.
    static __device__ bool any(bool condition) {
        if constexpr (SIZE >= WARP) {
            return anyInStep(condition);
        } else {
            return __ballot_sync(WHOLE_WARP, condition) >> (threadIdx.x % WARP - rank()) & ((1u << SIZE) - 1);
        }
    }

    // Whether it holds for any thread of the teams that move in step with this one.
    static __device__ bool anyInStep(bool condition) {
        if constexpr (SIZE > WARP) {
            return __syncthreads_or(condition);
        } else {
            return __any_sync(WHOLE_WARP, condition);
        }
    }

    template <class Visit>
    static __device__ void each(int count, Visit visit) {
#pragma unroll 1
        for (int first = 0; first < count; first += SIZE) {
            if (first + rank() < count) visit(first + rank());
        }
    }

    // Visits (i, j) in row-major order, which coalesces access to arguments and outputs.
    template <int UNROLL = 1, class Visit>
    static __device__ void eachEntry(int rows, int cols, Visit visit) {
        if (cols == 0) return;
        unsigned width = cols, i = rank() / width, j = rank() % width;
#pragma unroll UNROLL
        for (int round = 0; round < rows * cols / SIZE; round++) {
            visit(int(i), int(j));
            i += SIZE / width;
            j += SIZE % width;
            if (j >= width) i++, j -= width;
        }
        if (rank() < rows * cols % SIZE) visit(int(i), int(j));
    }

    // Gives each column to one group, as visit(j, rows). Groups left over come along with no rows.
    template <class Visit>
    static __device__ void eachColumn(int begin, int end, int rows, Visit visit) {
#pragma unroll 1
        for (int first = begin; first < end; first += GROUPS) {
            int j = first + group();
            visit(j, j < end ? rows : 0);
        }
    }

    // Calls store(j, the sum of term(i, j) over the rows) once for each column.
    template <class Term, class Store>
    static __device__ void sumColumns(int begin, int end, int rows, Term term, Store store) {
        eachColumn(begin, end, rows, [&](int j, int height) {
            auto sum = Group::sum(0, height, [&](int i) { return term(i, j); });
            if (j < end && Group::lane() == 0) store(j, sum);
        });
    }
};

}  // namespace sheaf
