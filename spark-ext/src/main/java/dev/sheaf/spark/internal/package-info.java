/** Not public: everything here and below may change in any release. All use of Spark's internals stays here. */
package dev.sheaf.spark.internal;
