package dev.sheaf.spark.internal.source;

import dev.sheaf.spark.internal.value.Stack;

/**
 * One matrix of a file.
 *
 * @param name its array's name, in an archive
 * @param position its place in its array's stack
 * @param entries reads it, so that a query that wants only positions or a count reads no data
 */
record StoredMatrix(String name, long position, MatrixFile.Step<Stack> entries) {}
