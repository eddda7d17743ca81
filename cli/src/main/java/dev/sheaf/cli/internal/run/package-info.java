/** {@code sheaf run}: one function on every matrix of a file. */
package dev.sheaf.cli.internal.run;
