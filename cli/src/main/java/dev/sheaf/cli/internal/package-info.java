/** The commands of {@code bin/sheaf}. Results go to stdout, and everything else to stderr. */
package dev.sheaf.cli.internal;
