/** Sheaf's calls as Catalyst expressions. */
package dev.sheaf.spark.internal.expr;
