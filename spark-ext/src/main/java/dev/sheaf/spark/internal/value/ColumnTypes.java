package dev.sheaf.spark.internal.value;

import dev.sheaf.kernels.ElementType;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/** The Spark types of Sheaf's values. Users store these schemas, so they never change. */
public final class ColumnTypes {
    private ColumnTypes() {}

    /** The type of one real or imaginary part. */
    public static DataType leaf(ElementType type) {
        return switch (type) {
            case F32, C64 -> DataTypes.FloatType;
            case F64, C128 -> DataTypes.DoubleType;
            case I32 -> DataTypes.IntegerType;
        };
    }

    /** A number, or {@code struct<real, imag>}. */
    public static DataType scalar(ElementType type) {
        return type.isComplex()
                ? new StructType().add("real", leaf(type), false).add("imag", leaf(type), false)
                : leaf(type);
    }

    /** One matrix's type, or for a stack an array of it. */
    public static DataType perMatrix(DataType type, boolean stacked) {
        return stacked ? arrayOf(type) : type;
    }

    public static ArrayType arrayOf(DataType element) {
        return DataTypes.createArrayType(element, false);
    }

    /** {@code struct<[batch,] rows, cols, values[, imag]>}. */
    public static StructType matrix(ElementType type, boolean stacked) {
        StructType struct = new StructType();
        if (stacked) {
            struct = struct.add("batch", arrayOf(DataTypes.IntegerType), false);
        }
        struct = struct.add("rows", DataTypes.IntegerType, false)
                .add("cols", DataTypes.IntegerType, false)
                .add("values", arrayOf(leaf(type)), false);
        return type.isComplex() ? struct.add("imag", arrayOf(leaf(type)), false) : struct;
    }
}
