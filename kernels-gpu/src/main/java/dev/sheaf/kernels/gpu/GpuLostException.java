package dev.sheaf.kernels.gpu;

/** A fault on the device has ended CUDA for this whole process. Only a new process can use the GPU again. */
public final class GpuLostException extends GpuException {
    private static final long serialVersionUID = 1;

    /** A fault with this description. */
    public GpuLostException(String message) {
        super(message);
    }
}
