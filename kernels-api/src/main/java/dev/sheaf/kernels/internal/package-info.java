/** What the backends share, and users do not see. */
package dev.sheaf.kernels.internal;
