package dev.sheaf.cli.internal.run;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.function.ForeachPartitionFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/**
 * A NumPy archive with an array for each field, whose first axis counts the matrices. Where only some matrices have a
 * field, such as {@code residuals}, the others get NaN.
 *
 * <p>A part holds one field of one partition. Each value in it is its number of dimensions, those, and its bytes.
 */
final class NpzFile implements Encoding {
    private List<NpyField> fields = List.of();

    @Override
    public void writeParts(Dataset<Row> results, Path folder) throws IOException {
        Dataset<Row> columns = Encoding.fields(results).drop(FileJob.POSITION);
        List<NpyField> all =
                Stream.of(columns.schema().fields()).map(NpyField::of).toList();
        for (NpyField field : all) {
            Files.createDirectories(folder.resolve(field.name()));
        }
        String root = folder.toString();
        columns.foreachPartition((ForeachPartitionFunction<Row>) rows -> writePartition(rows, all, Path.of(root)));
        fields = all;
    }

    @Override
    public void join(Path folder, OutputStream out) throws IOException {
        ZipOutputStream zip = new ZipOutputStream(out);
        // Floating-point results hardly shrink.
        zip.setLevel(Deflater.NO_COMPRESSION);
        for (NpyField field : fields) {
            zip.putNextEntry(new ZipEntry(field.name() + ".npy"));
            OutputStream entry = new BufferedOutputStream(zip, 1 << 16);
            joinField(field, Encoding.parts(folder.resolve(field.name())), entry);
            entry.flush();
        }
        zip.finish();
    }

    private static void writePartition(Iterator<Row> rows, List<NpyField> fields, Path folder) throws IOException {
        List<DataOutputStream> parts = new ArrayList<>();
        try {
            for (NpyField field : fields) {
                Path part = folder.resolve(field.name()).resolve("part-" + TaskContext.getPartitionId());
                parts.add(new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(part))));
            }
            while (rows.hasNext()) {
                Row row = rows.next();
                for (int i = 0; i < fields.size(); i++) {
                    fields.get(i).encode(row.get(i)).writeTo(parts.get(i));
                }
            }
        } finally {
            org.apache.commons.io.IOUtils.close(parts.toArray(Closeable[]::new));
        }
    }

    private static void joinField(NpyField field, List<Path> parts, OutputStream out) throws IOException {
        long count = 0;
        NpyField.Value largest = field.encode(null);
        for (Path part : parts) {
            try (DataInputStream in = open(part)) {
                for (NpyField.Value value; (value = NpyField.Value.readFrom(in)) != null; count++) {
                    largest = field.common(largest, value);
                }
            }
        }
        out.write(field.header(count, largest));
        for (Path part : parts) {
            try (DataInputStream in = open(part)) {
                for (NpyField.Value value; (value = NpyField.Value.readFrom(in)) != null; ) {
                    out.write(field.padded(value, largest));
                }
            }
        }
    }

    private static DataInputStream open(Path part) throws IOException {
        return new DataInputStream(new BufferedInputStream(Files.newInputStream(part), 1 << 16));
    }
}
