// Gaussian elimination, as LAPACK's getrf. Multipliers are quotients, since the reciprocal of a subnormal overflows.
#pragma once
#include "strip.cuh"

namespace sheaf {

// What the zero pivots amounted to.
struct Breakdown {
    int info = 0;            // the 1-based step of the first one
    bool undefined = false;  // one stood above a non-zero entry; known only to the thread that holds that entry

    template <class T>
    __device__ void note(int step, T pivot) {
        if (info == 0 && isZero(pivot)) info = step + 1;
    }

    template <class T>
    __device__ T multiplier(T entry, T pivot) {
        if (!isZero(pivot)) return divide(entry, pivot);
        undefined |= !isZero(entry);
        return entry;
    }
};

// Columns are eliminated a panel at a time, so the rest of the matrix is read and written once for that many steps.
constexpr int PANEL_WIDTH = 8;

// Brings the pivot of step j to the diagonal, and turns the entries below it into multipliers.
template <class Team, class T>
__device__ void pivotColumn(Matrix<T> a, int j, int* pivots, int* permutation, bool pivoting, Breakdown& breakdown) {
    if (Team::rank() < WARP) {
        int p = pivoting ? Team::Warp::argmax(j, a.rows, [&](int i) { return abs1(a(i, j)); }) : j;
        __syncwarp();
        if (Team::leads()) {
            pivots[j] = p;
            swap(a(j, j), a(p, j));
        }
    }
    Team::sync();
    T pivot = a(j, j);
    int p = pivots[j];
    breakdown.note(j, pivot);
    Team::each(a.cols, [&](int c) {
        if (c == j) {
            swap(permutation[j], permutation[p]);
        } else {
            swap(a(j, c), a(p, c));
        }
    });
    // From the far end, so that other warps divide while the first ones swap.
#pragma unroll 1
    for (int i = j + Team::SIZE - Team::rank(); i < a.rows; i += Team::SIZE) {
        a(i, j) = breakdown.multiplier(a(i, j), pivot);
    }
    Team::sync();
}

// U12 = L11^-1 A12 and A22 -= L21 U12, for the panel of `width` columns at `first`. Each lane solves for its u.
template <class Team, class T>
__device__ __forceinline__ void updateRightOfPanel(Matrix<T> a, int first, int width) {
    using Group = typename Team::Group;
    Team::eachColumn(first + width, a.cols, a.rows, [&](int c, int rows) {
        T u[PANEL_WIDTH];
        auto reduced = [&](int i, int steps) {
            T x = a(i, c);
#pragma unroll
            for (int s = 0; s < PANEL_WIDTH; s++) x = s < steps ? madd(-a(i, first + s), u[s], x) : x;
            return x;
        };
#pragma unroll
        for (int s = 0; s < PANEL_WIDTH; s++) u[s] = rows > 0 && s < width ? reduced(first + s, s) : T(0);
        __syncwarp();
#pragma unroll
        for (int s = 1; s < PANEL_WIDTH; s++) {
            if (rows > 0 && s < width && Group::lane() == 0) a(first + s, c) = u[s];
        }
        // Only a full panel has rows below it.
        Group::template each<2>(first + PANEL_WIDTH, rows, [&](int i) { a(i, c) = reduced(i, PANEL_WIDTH); });
    });
    Team::sync();
}

// Factors a in place. Step j swaps rows j and pivots[j], and row i ends up holding the original row permutation[i].
template <class Team, class T>
__device__ Breakdown eliminateInMemory(Matrix<T> a, int* pivots, int* permutation, bool pivoting) {
    using PanelTeam = typename Team::template Narrow<PANEL_WIDTH>;
    Breakdown breakdown;
    int k = smaller(a.rows, a.cols);
    Team::each(a.rows, [&](int i) { permutation[i] = i; });
#pragma unroll 1
    for (int first = 0; first < k; first += PANEL_WIDTH) {
        int end = smaller(first + PANEL_WIDTH, k);
#pragma unroll 1
        for (int j = first; j < end; j++) {
            pivotColumn<Team>(a, j, pivots, permutation, pivoting, breakdown);
            PanelTeam::eachColumn(j + 1, end, a.rows, [&](int c, int rows) {
                auto l = [&](int i) { return a(i, j); };
                if (rows > 0) PanelTeam::Group::addMultiple(&a(0, c), j + 1, rows, l, -a(j, c));
            });
            Team::sync();
        }
        updateRightOfPanel<Team>(a, first, end - first);
    }
    return breakdown;
}

// A row per lane. Rows never move: each lane tracks the position that the swaps have given its row.
template <class Team, class T, int ROWS, int COLS>
__device__ Breakdown eliminateInRegisters(Tile<T, ROWS, COLS> a, int* pivots, int* permutation, bool pivoting) {
    using Warp = typename Team::Warp;
    Breakdown breakdown;
    int lane = Team::rank(), position = lane;
    bool holdsRow = lane < a.rows;
    T row[COLS];
#pragma unroll
    for (int c = 0; c < COLS; c++) row[c] = holdsRow && c < a.cols ? a(lane, c) : T(0);
#pragma unroll
    for (int j = 0; j < smaller(ROWS, COLS); j++) {
        if (j >= smaller(a.rows, a.cols)) break;
        bool candidate = pivoting ? position >= j : position == j;
        int winner = Warp::indexOfLargest({candidate ? orderKey(abs1(row[j])) : -1}, {position * WARP + lane});
        int p = winner / WARP, source = winner % WARP;
        position = lane == source ? j : position == j ? p : position;
        if (lane == j) pivots[j] = p;

        T pivot = Warp::from(source, row[j]);
        breakdown.note(j, pivot);
        bool below = position > j;
        if (below && holdsRow) row[j] = breakdown.multiplier(row[j], pivot);
#pragma unroll
        for (int c = j + 1; c < COLS; c++) {
            T u = Warp::from(source, row[c]);
            if (below && holdsRow) row[c] = madd(-row[j], u, row[c]);
        }
    }
    Team::sync();
    if (holdsRow) {
        permutation[position] = lane;
#pragma unroll
        for (int c = 0; c < COLS; c++) a(position, c) = row[c];
    }
    Team::sync();
    return breakdown;
}

// Turns the strip's column c into multipliers. A thread's divisions would wait for each other, so they share a
// reciprocal, and one correction makes each product a quotient. At the ends of the range both sides are scaled first.
template <class T, int HEIGHT, int WIDTH>
__device__ __forceinline__ void divideBelow(Strip<T, HEIGHT, WIDTH>& strip, int c, T pivot, Breakdown& breakdown) {
    T scale = isZero(pivot) ? 1 : powerOfTwo<T>(64 * (clampExponent<T>(exponent(pivot)) - exponent(pivot)));
    T divisor = isZero(pivot) ? 1 : pivot * scale, reciprocal = 1 / divisor;
    strip.changeBelow(c, [&](T entry) {
        breakdown.undefined |= isZero(pivot) && !isZero(entry);
        T dividend = entry * scale, product = dividend * reciprocal;
        return madd(madd(-product, divisor, dividend), reciprocal, product);
    });
}

// A strip per warp, and one barrier a step. The warp that holds column j finds its pivot and multipliers, and passes
// them on in a. While the warps to its right apply them, it is at the next column already.
template <class Team, int HEIGHT, int WIDTH, class T>
__device__ Breakdown eliminateInStrips(Matrix<T> a, int* pivots, int* permutation, bool pivoting) {
    Breakdown breakdown;
    Strip<T, HEIGHT, WIDTH> strip(a, Team::rank() / WARP);
    int k = smaller(a.rows, a.cols);
    T l[HEIGHT], u[WIDTH];
    // The steps to the left of this strip.
#pragma unroll 1
    for (int j = 0; j < smaller(strip.first, k); j++) {
        Team::meet();
        Pivot pivot{pivots[j], permutation[j]};
#pragma unroll
        for (int r = 0; r < HEIGHT; r++) l[r] = strip.row(r) < a.rows ? a(strip.row(r), j) : T(0);
        strip.swapRows(j, pivot);
        strip.broadcast(pivot.row, 0, u);
        strip.subtract(j, l, u, 0);
    }
    // Its own.
#pragma unroll
    for (int c = 0; c < WIDTH; c++) {
        int j = strip.first + c;
        if (j >= k) break;
        Pivot pivot = strip.findPivot(c, pivoting);
        if (Team::Warp::lane() == 0) pivots[j] = pivot.position, permutation[j] = pivot.row;
        strip.swapRows(j, pivot);
        strip.broadcast(pivot.row, c, u);
        divideBelow(strip, c, u[c], breakdown);
#pragma unroll
        for (int r = 0; r < HEIGHT; r++) {
            l[r] = strip.entries[r][c];
            if (strip.row(r) < a.rows) a(strip.row(r), j) = l[r];
        }
        strip.subtract(j, l, u, c + 1);
        Team::meet();
    }
    // Those to its right only swap its rows.
#pragma unroll 1
    for (int j = strip.first + WIDTH; j < k; j++) {
        Team::meet();
        strip.swapRows(j, {pivots[j], permutation[j]});
    }
    int firstZero = Team::Warp::argmax(0, k, [&](int j) { return float(isZero(a(permutation[j], j))); });
    breakdown.note(firstZero, a(permutation[firstZero], firstZero));
    Team::sync();
    strip.store(a, permutation);
    Team::sync();
    return breakdown;
}

template <class Team, class T, int ROWS, int COLS>
__device__ Breakdown eliminate(Tile<T, ROWS, COLS> a, int* pivots, int* permutation, bool pivoting) {
    constexpr int HEIGHT = (ROWS + WARP - 1) / WARP, WIDTH = (COLS * WARP + Team::SIZE - 1) / Team::SIZE;
    // A strip may take 64 registers. Wide matrices lose by strips, and complex ones would wait for their divisions.
    constexpr bool STRIPS_FIT = Team::SIZE > WARP && ROWS <= 128 && HEIGHT * WIDTH * sizeof(T) <= 256;
    constexpr bool STRIPS_PAY = ROWS > WARP && COLS <= ROWS && sizeof(T) == sizeof(Real<T>);
    if constexpr (Tile<T, ROWS, COLS>::template ROW_PER_LANE<Team>) {
        return eliminateInRegisters<Team>(a, pivots, permutation, pivoting);
    } else if constexpr (STRIPS_FIT && STRIPS_PAY) {
        return eliminateInStrips<Team, HEIGHT, WIDTH>(a, pivots, permutation, pivoting);
    } else {
        return eliminateInMemory<Team>(a, pivots, permutation, pivoting);
    }
}

// P A Q = L U for a square matrix, with the largest entry that is left as each pivot. Row i and column j end up holding
// the original row rowOrder[i] and column colOrder[j], which start in order. Returns whether no pivot is zero. A team
// that is not `active` is carried along, and writes only to the scratch `sizes`, which has an entry for each row.
template <class Team, class T>
__device__ bool eliminateCompletely(Matrix<T> a, bool active, int* rowOrder, int* colOrder, Real<T>* sizes) {
    int n = a.rows, changed = active ? n : 0;
    Breakdown breakdown;
#pragma unroll 1
    for (int j = 0; j < n; j++) {
        Team::each(n, [&](int i) {
            Real<T> largest = 0;
#pragma unroll 1
            for (int c = j; c < n; c++) largest = fmax(largest, abs1(a(i, c)));
            sizes[i] = largest;
        });
        Team::sync();
        int p = Team::Warp::argmax(j, n, [&](int i) { return sizes[i]; });
        int q = Team::Warp::argmax(j, n, [&](int c) { return abs1(a(p, c)); });
        Team::sync();
        Team::each(changed, [&](int c) { swap(a(j, c), a(p, c)); });
        Team::sync();
        Team::each(changed, [&](int i) { swap(a(i, j), a(i, q)); });
        if (active && Team::leads()) {
            swap(rowOrder[j], rowOrder[p]);
            swap(colOrder[j], colOrder[q]);
        }
        Team::sync();
        T pivot = a(j, j);
        breakdown.note(j, pivot);
        Team::each(changed, [&](int i) {
            if (i <= j) return;
            T l = a(i, j) = breakdown.multiplier(a(i, j), pivot);
#pragma unroll 1
            for (int c = j + 1; c < n; c++) a(i, c) = madd(-l, a(j, c), a(i, c));
        });
        Team::sync();
    }
    return breakdown.info == 0;
}

}  // namespace sheaf
