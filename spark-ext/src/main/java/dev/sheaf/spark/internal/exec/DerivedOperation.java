package dev.sheaf.spark.internal.exec;

import dev.sheaf.kernels.Backend;
import dev.sheaf.kernels.Operation;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.Router;

/** An operation that no backend knows, but that is built on one that they do. */
public interface DerivedOperation extends Operation {
    /** A backend for this problem, over the one that the router picks for the work underneath. */
    Backend route(Problem problem, Router router);
}
