package dev.sheaf.spark.internal.source;

import dev.sheaf.spark.SheafException;
import dev.sheaf.spark.internal.Unchecked;
import dev.sheaf.spark.internal.value.InvalidValue;
import dev.sheaf.spark.internal.value.SizeLimit;
import java.io.FileNotFoundException;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * A file to read, and the terms on which to read it.
 *
 * @param name the one array to take from an archive, or null for all
 */
record MatrixFile(
        Path path,
        long length,
        Configuration hadoop,
        SizeLimit limit,
        @Nullable String name) {
    /** A step that finds faults by throwing what is wrong, without saying where. */
    interface Step<T> {
        T run() throws IOException;
    }

    FSDataInputStream open() throws IOException {
        return path.getFileSystem(hadoop).open(path);
    }

    /** Runs a step, and names this file in any fault that it finds. */
    <T> T blamed(Step<T> step) {
        try {
            return step.run();
        } catch (InvalidValue fault) {
            throw new SheafException(fault.condition(), path + ": " + fault.getMessage());
        } catch (FileNotFoundException gone) {
            // Spark knows this one, for spark.sql.files.ignoreMissingFiles.
            throw Unchecked.raise(gone);
        } catch (IOException fault) {
            throw new SheafException("SHEAF_BAD_FILE", path + ": " + fault.getMessage());
        }
    }
}
