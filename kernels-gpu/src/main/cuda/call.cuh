// What the host tells a kernel: at compile time a size class, at launch a Call.
#pragma once
#include "matrix.cuh"

namespace sheaf {

// The ordinals of dev.sheaf.kernels.Status. The host blanks a failed matrix's outputs, unless KEEPS_OUTPUTS is added.
enum Status {
    OK,
    NON_FINITE,
    SINGULAR,
    NOT_POSITIVE_DEFINITE,
    RANK_DEFICIENT,
    NO_CONVERGENCE,
    OVERFLOWED,
    KEEPS_OUTPUTS = 64
};

// Laid out as Call.java writes it.
struct Call {
    const void* arguments[4];
    void* outputs[6];
    void* scratch[10];
    unsigned char* statuses;
    const int* sources;  // null, or for each matrix the place of its first argument, which neighbours share
    double threshold;
    int first, end;    // the matrices to compute
    int step, column;  // for kernels that are launched several times
    int rows, cols, extra;
    int options[5];
};

// One matrix of a call.
struct Task {
    const Call& call;
    long long index, source;

    template <class T>
    __device__ Matrix<const T> argument(int position, int rows, int cols) const {
        long long place = position == 0 ? source : index;
        return {static_cast<const T*>(call.arguments[position]) + place * rows * cols, rows, cols, cols, 1};
    }

    template <class T>
    __device__ Matrix<T> output(int position, int rows, int cols = 1) const {
        return {static_cast<T*>(call.outputs[position]) + index * rows * cols, rows, cols, cols, 1};
    }
};

// Bounds on a call's rows, cols and one further size that the operation defines. EXACT says that rows and cols equal
// their bounds, which turns index arithmetic into constants.
template <int MAX_ROWS, int MAX_COLS, int MAX_EXTRA, bool EXACT, int THREADS, int LANES>
struct SizeClass {
    static constexpr int ROWS = MAX_ROWS, COLS = MAX_COLS, EXTRA = MAX_EXTRA;
    using Team = sheaf::Team<THREADS, LANES>;

    static __device__ int rows(const Task& task) { return EXACT ? ROWS : task.call.rows; }
    static __device__ int cols(const Task& task) { return EXACT ? COLS : task.call.cols; }
};

// A part of the workspace that an operation does not need.
struct Unused {};

// The blocks that should share a multiprocessor, which sets a thread's registers. Zero leaves that to entry.cuh.
template <class Op>
constexpr int WANTED_BLOCKS = 0;

template <class Op>
struct Workspace {
    typename Op::Hot hot;
    typename Op::Cold cold;
};

}  // namespace sheaf
