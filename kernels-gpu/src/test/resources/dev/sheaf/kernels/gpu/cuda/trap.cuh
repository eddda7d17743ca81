// An operation that aborts its kernel, as a failed assertion would.
#pragma once
#include "call.cuh"

namespace sheaf {

struct Trap {
    using Entry = float;
    using Team = sheaf::Team<WARP, 1>;
    using Hot = Unused;
    using Cold = Unused;

    static __device__ int run(const Task&, Hot&, Cold&) {
        __trap();
        return OK;
    }
};

}  // namespace sheaf
