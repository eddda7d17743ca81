package dev.sheaf.kernels.gpu;

/** A GPU cannot be used, or has failed. The message gives the cause and, where there is one, the remedy. */
public sealed class GpuException extends RuntimeException permits GpuLostException {
    private static final long serialVersionUID = 1;

    /** A failure with this description. */
    public GpuException(String message) {
        super(message);
    }

    /** A failure that another caused. */
    public GpuException(String message, Throwable cause) {
        super(message, cause);
    }
}
