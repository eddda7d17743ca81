package dev.sheaf.kernels.gpu.internal.cuda;

import static dev.sheaf.kernels.gpu.internal.cuda.Driver.check;
import static jcuda.driver.CUfunction_attribute.CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES;

import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import jcuda.Pointer;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUfunction;
import jcuda.driver.CUmodule;
import jcuda.driver.JCudaDriver;
import jcuda.driver.JITOptions;

/** A loaded kernel, with the launch geometry that {@code entry.cuh} worked out for it. */
public final class Program {
    private final CUfunction function;
    private final int threadsPerBlock;
    private final int matricesPerBlock;
    private final int sharedBytes;
    private final int scratchBytesPerMatrix;
    private final int workspaceBytes;

    private Program(CUfunction function, IntBuffer geometry) {
        this.function = function;
        this.threadsPerBlock = geometry.get();
        this.matricesPerBlock = geometry.get();
        this.sharedBytes = geometry.get();
        this.scratchBytesPerMatrix = geometry.get();
        this.workspaceBytes = geometry.get();
        check(
                JCudaDriver.cuFuncSetAttribute(function, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, sharedBytes),
                "grant shared memory");
    }

    static Program load(byte[] cubin) {
        CUmodule module = new CUmodule();
        Pointer image = Pointer.to(Driver.offHeap(cubin.length).put(0, cubin));
        check(JCudaDriver.cuModuleLoadDataJIT(module, image, new JITOptions()), "load a kernel");
        CUfunction function = new CUfunction();
        check(JCudaDriver.cuModuleGetFunction(function, module, "run"), "find a kernel");
        CUdeviceptr address = new CUdeviceptr();
        long[] bytes = new long[1];
        check(JCudaDriver.cuModuleGetGlobal(address, bytes, module, "geometry"), "find a kernel's geometry");
        ByteBuffer geometry = Driver.offHeap((int) bytes[0]);
        check(JCudaDriver.cuMemcpyDtoH(Pointer.to(geometry), address, bytes[0]), "read a kernel's geometry");
        return new Program(function, geometry.asIntBuffer());
    }

    /** The global memory that a launch needs as workspace. */
    public long scratchBytes(int matrices) {
        return (long) blocks(matrices) * matricesPerBlock * scratchBytesPerMatrix;
    }

    /** The global memory that keeps the whole workspaces of this many matrices from one launch to the next. */
    public long savedBytes(int matrices) {
        return (long) matrices * workspaceBytes;
    }

    /** Queues the kernel, with the bytes of its one parameter. */
    public void launch(Slot slot, int matrices, byte[] call) {
        Slot.checkNotInterrupted();
        Pointer parameters = Pointer.to(Pointer.to(slot.parameter().put(0, call)));
        int status = JCudaDriver.cuLaunchKernel(
                function, blocks(matrices), 1, 1, threadsPerBlock, 1, 1, sharedBytes, slot.stream(), parameters, null);
        check(status, "launch a kernel");
    }

    private int blocks(int matrices) {
        return (matrices - 1) / matricesPerBlock + 1;
    }
}
