// Operations that factor their first argument and then solve for their second. Where first arguments repeat, one launch
// factors each of them and saves its workspace, and a second restores a workspace for each right-hand side. The same
// instructions run on the same numbers either way, so no bit changes.
#pragma once
#include "call.cuh"

namespace sheaf {

// The ordinals of Phase.
enum Phase { WHOLE, FACTOR, SOLVE };

// Op::factor(task, hot, cold) writes no output, and leaves in the workspace all that Op::solve(task, hot, cold) needs.
template <class Op>
struct Factored : Op {
    using T = typename Op::Entry;

    static __device__ int run(const Task& task, typename Op::Hot& hot, typename Op::Cold& cold) {
        auto* saved = static_cast<Workspace<Op>*>(task.call.scratch[1]);
        if (task.call.step == SOLVE) {
            copy(hot, saved[task.source].hot);
            copy(cold, saved[task.source].cold);
        } else {
            Op::factor(Task{task.call, task.index, task.index}, hot, cold);
        }
        Op::Team::sync();
        if (task.call.step != FACTOR) return Op::solve(task, hot, cold);
        copy(saved[task.index].hot, hot);
        copy(saved[task.index].cold, cold);
        return OK;
    }

    // A part that is in use holds entries, so its size is a multiple of theirs.
    template <class Part>
    static __device__ void copy(Part& to, const Part& from) {
        Op::Team::template eachEntry<8>(1, sizeof(Part) / sizeof(T), [&](int, int i) {
            reinterpret_cast<T*>(&to)[i] = reinterpret_cast<const T*>(&from)[i];
        });
    }
};

}  // namespace sheaf
