/**
 * The lanes tier: Vector API kernels that hold one matrix in each SIMD lane.
 *
 * <p>A kernel reads as the textbook algorithm for one matrix, with a vector in place of each number. These rules hold
 * throughout.
 *
 * <ul>
 *   <li>No arithmetic crosses lanes, and a step that one lane needs leaves the others' values as they were. A matrix's
 *       bits therefore depend on neither its neighbours nor the vector width. Folds and wide products lay their vectors
 *       along one matrix instead, and a fold's sums then depend on the width.
 *   <li>A vector never leaves the method that made it: the JIT boxes one that crosses a call it did not inline. Steps
 *       pass packs and indices.
 *   <li>Vector loops are few, short and shared, since each runs slowly until the JIT has compiled it. In a method
 *       of some 60 vector operations the JIT may also stop inlining, and box the last ones. So that this never
 *       befalls the sum of several methods, the build keeps them from being inlined: see {@code PadVectorMethods}.
 * </ul>
 */
package dev.sheaf.kernels.cpu.internal.lanes;
