// A warp's share of a matrix that a block keeps in registers while it eliminates.
#pragma once
#include "matrix.cuh"

namespace sheaf {

// Where the swaps have put a pivot's row, and where it began.
struct Pivot {
    int position, row;
};

// WIDTH neighbouring columns, of which a lane holds every 32nd row. Rows never move: a lane tracks the positions that
// the swaps have given its own. Every loop is unrolled, since registers take only constant indices.
template <class T, int HEIGHT, int WIDTH>
struct Strip {
    using Warp = Lanes<WARP>;
    static constexpr int NO_ROW = -1, MOST_ROWS = 256;
    static_assert(HEIGHT * WARP <= MOST_ROWS);

    int first;  // the first column; the same in all lanes, which the shuffle lets the compiler know
    T entries[HEIGHT][WIDTH];
    int positions[HEIGHT];

    static __device__ int row(int r) { return r * WARP + Warp::lane(); }

    __device__ Strip(Matrix<T> a, int warp) : first(Warp::from(0, warp * WIDTH)) {
#pragma unroll
        for (int r = 0; r < HEIGHT; r++) {
            positions[r] = row(r) < a.rows ? row(r) : NO_ROW;
#pragma unroll
            for (int c = 0; c < WIDTH; c++) {
                entries[r][c] = row(r) < a.rows && first + c < a.cols ? a(row(r), first + c) : T(0);
            }
        }
    }

    // Writes each row at its position.
    __device__ void store(Matrix<T> a, int* permutation) const {
#pragma unroll
        for (int r = 0; r < HEIGHT; r++) {
            if (positions[r] == NO_ROW) continue;
            if (first == 0) permutation[positions[r]] = row(r);
#pragma unroll
            for (int c = 0; c < WIDTH; c++) {
                if (first + c < a.cols) a(positions[r], first + c) = entries[r][c];
            }
        }
    }

    // The pivot of the strip's column c. Without pivoting all rows tie, and the first wins.
    __device__ Pivot findPivot(int c, bool pivoting) const {
        decltype(orderKey(T())) keys[HEIGHT];
        int places[HEIGHT];
#pragma unroll
        for (int r = 0; r < HEIGHT; r++) {
            keys[r] = positions[r] < first + c ? -1 : pivoting ? orderKey(entries[r][c]) : 0;
            places[r] = positions[r] * MOST_ROWS + row(r);
        }
        unsigned winner = Warp::indexOfLargest(keys, places);
        return {int(winner / MOST_ROWS), int(winner % MOST_ROWS)};
    }

    __device__ void swapRows(int j, Pivot pivot) {
#pragma unroll
        for (int r = 0; r < HEIGHT; r++) {
            positions[r] = row(r) == pivot.row ? j : positions[r] == j ? pivot.position : positions[r];
        }
    }

    // Gives every lane row i, from column `begin` on.
    __device__ void broadcast(int i, int begin, T (&u)[WIDTH]) const {
#pragma unroll
        for (int c = 0; c < WIDTH; c++) {
            if (c < begin) continue;
            T x = entries[0][c];
#pragma unroll
            for (int r = 1; r < HEIGHT; r++) {
                T other = entries[r][c];
                x = i >= r * WARP ? other : x;
            }
            u[c] = Warp::from(i, x);
        }
    }

    // Replaces the entries of column c below its diagonal.
    template <class Change>
    __device__ void changeBelow(int c, Change change) {
#pragma unroll
        for (int r = 0; r < HEIGHT; r++) {
            if (positions[r] > first + c) entries[r][c] = change(entries[r][c]);
        }
    }

    // Subtracts l u from the rows below position j, in the columns from `begin` on.
    __device__ void subtract(int j, const T (&l)[HEIGHT], const T (&u)[WIDTH], int begin) {
#pragma unroll
        for (int c = 0; c < WIDTH; c++) {
#pragma unroll
            for (int r = 0; r < HEIGHT; r++) {
                if (c >= begin && positions[r] > j) entries[r][c] = madd(-l[r], u[c], entries[r][c]);
            }
        }
    }
};

}  // namespace sheaf
