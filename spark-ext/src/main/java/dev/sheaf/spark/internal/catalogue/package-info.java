/** Every function, declared once. SQL registration, help, the reference page and the wrappers come from here. */
package dev.sheaf.spark.internal.catalogue;
