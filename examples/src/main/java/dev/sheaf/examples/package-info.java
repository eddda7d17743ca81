/** Short jobs to copy from. Run one with {@code bin/sheaf submit --class NAME examples/target/sheaf-examples.jar}. */
package dev.sheaf.examples;
