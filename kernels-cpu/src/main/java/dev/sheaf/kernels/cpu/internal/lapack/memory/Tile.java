package dev.sheaf.kernels.cpu.internal.lapack.memory;

import dev.sheaf.kernels.ElementType;

/**
 * A block of an {@link Operand} on the heap, column after column, small enough for the L1 cache. Loops run faster there than
 * on native memory, and reach it by bulk copies. One tile walks over each matrix of an arena in turn.
 */
final class Tile {
    /** In parts. */
    private static final int CAPACITY = 1 << 12;

    /** The sides of all but the last tiles are multiples of the widest vector. */
    private static final int SIDE = 16;

    private final ElementType type;
    private final int parts;
    private final Runs runs;
    private Object values;
    private int room;

    private int rows;
    private int endCol;
    private int mostRows;
    private int mostCols;

    private int top;
    private int left;
    private int height;
    private int width;

    Tile(ElementType type) {
        this.type = type;
        parts = type.parts();
        runs = Runs.of(type);
        values = allocate(0);
    }

    /** Goes to the first tile of these columns' first rows. */
    void start(int rows, int firstCol, int endCol) {
        int cols = endCol - firstCol;
        this.rows = rows;
        this.endCol = rows == 0 ? firstCol : endCol;
        mostRows = rows;
        mostCols = cols;
        if ((long) rows * cols * parts > CAPACITY) {
            mostRows = Math.min(rows, CAPACITY / parts / Math.min(cols, SIDE) & -SIDE);
            mostCols = Math.min(cols, Math.max(SIDE, CAPACITY / parts / mostRows & -SIDE));
        }
        if (room < mostRows * mostCols) {
            room = mostRows * mostCols;
            values = allocate(room);
        }
        moveTo(0, firstCol);
    }

    boolean exists() {
        return left < endCol;
    }

    void next() {
        if (top + height < rows) {
            moveTo(top + height, left);
        } else {
            moveTo(0, left + width);
        }
    }

    /** Becomes its block of the matrix whose entry (i, j) is at {@code start + i * rowStep + j * colStep}. One step is an entry. */
    void take(Object array, int start, int rowStep, int colStep) {
        int from = start + top * rowStep + left * colStep;
        if (rowStep == parts) {
            copyColumns(array, from, colStep, values, 0, height * parts);
        } else {
            runs.transpose(array, from, rowStep, values, 0, height * parts, height, width, parts);
        }
    }

    /** The reverse of {@link #take}. */
    void give(Object array, int start, int rowStep, int colStep) {
        int to = start + top * rowStep + left * colStep;
        if (rowStep == parts) {
            copyColumns(values, 0, height * parts, array, to, colStep);
        } else {
            runs.transpose(values, 0, height * parts, array, to, rowStep, width, height, parts);
        }
    }

    void read(Operand matrix) {
        int together = height == matrix.stride() ? width : 1;
        for (int col = 0; col < width; col += together) {
            matrix.read(matrix.index(top, left + col), values, col * height * parts, together * height * parts);
        }
    }

    void write(Operand matrix) {
        int together = height == matrix.stride() ? width : 1;
        for (int col = 0; col < width; col += together) {
            matrix.write(matrix.index(top, left + col), values, col * height * parts, together * height * parts);
        }
    }

    /** Clears what lies outside a region of the matrix. */
    void keep(Region region) {
        for (int col = 0; region != Region.ALL && col < width; col++) {
            int first = Math.max(0, Math.min(height, region.firstRow(left + col) - top));
            int end = Math.max(0, region.endRow(left + col, top + height) - top);
            int start = col * height * parts;
            runs.clear(values, start, start + first * parts);
            runs.clear(values, start + end * parts, start + height * parts);
        }
    }

    void clear() {
        runs.clear(values, 0, length());
    }

    /** Multiplies by 2^shift, which is a normal number. */
    void scale(int shift) {
        runs.scale(values, length(), shift);
    }

    long largestBits() {
        return runs.largestBits(values, 0, length());
    }

    private int length() {
        return height * width * parts;
    }

    private void moveTo(int row, int col) {
        top = row;
        left = col;
        height = Math.min(mostRows, rows - row);
        width = Math.min(mostCols, endCol - col);
    }

    private void copyColumns(Object source, int from, int fromStep, Object target, int to, int toStep) {
        int together = fromStep == toStep ? width : 1;
        for (int col = 0; col < width; col += together) {
            System.arraycopy(source, from + col * fromStep, target, to + col * toStep, together * height * parts);
        }
    }

    private Object allocate(int entries) {
        return type.isSingle() ? new float[entries * parts] : new double[entries * parts];
    }
}
