package dev.sheaf.spark.internal.exec;

import org.apache.spark.rdd.InputFileBlockHolder;
import org.apache.spark.unsafe.types.UTF8String;

/**
 * What {@code input_file_name()} and {@code input_file_block_*()} give. Spark keeps it in a thread-local that the scan
 * sets, so an operator that reads ahead must put back each row's own.
 */
record InputFile(UTF8String path, long start, long length) {
    static InputFile current() {
        return new InputFile(
                InputFileBlockHolder.getInputFilePath(),
                InputFileBlockHolder.getStartOffset(),
                InputFileBlockHolder.getLength());
    }

    void makeCurrent() {
        if (start < 0) {
            InputFileBlockHolder.unset();
        } else {
            InputFileBlockHolder.set(path.toString(), start, length);
        }
    }
}
