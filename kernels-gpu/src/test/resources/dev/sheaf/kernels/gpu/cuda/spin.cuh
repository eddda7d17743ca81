// An operation that keeps its kernel running for several seconds.
#pragma once
#include "call.cuh"

namespace sheaf {

struct Spin {
    using Entry = float;
    using Team = sheaf::Team<WARP, 1>;
    using Hot = Unused;
    using Cold = Unused;

    static __device__ int run(const Task&, Hot&, Cold&) {
        long long start = clock64();
        while (clock64() - start < 8'000'000'000) continue;
        return OK;
    }
};

}  // namespace sheaf
