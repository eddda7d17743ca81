package dev.sheaf.cli.internal.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sheaf.kernels.Shape;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvMatricesTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1.5,2\n-3,4e3",
                "\uFEFFx,y\r\n\r\n1.5,2\r\n,\r\n-3,4000\r\n\r\n",
                "x,y\r1.5,2\r-3,4000\r",
                "sep=;\nx;y\n1,5;2\n-3;4000,000\n",
                "Export of 25 December, 2026, final\n\n1,5\t2\n\u22123\t4E+03\n",
                "Export,,\n\"x, cm\",\"y\",\n \"1.5\" , 2 ,\n-3,+4000,\n",
                "\"1,5\",2\n-3,4000",
                "# x y\n  1.5e+00   2.0e+00\n -3.0e+00   4.0e+03\n",
                ",0,1\n0,1.5,2\n1,-3,4000\n",
                "name|x|y\nfirst|1.5|2\nsecond|-3|4000\n"
            })
    void everyWayToSaveGivesTheSameMatrix(String csv) throws IOException {
        assertThat(convert(csv, null, false)).isEqualTo("(2, 2,) [1.5, 2.0, -3.0, 4000.0]");
    }

    @Test
    void aShapeMakesEachLineAMatrix() throws IOException {
        assertThat(convert("label,a,b\n7,1,NaN\n8,-inf,4\n", new Shape(2, 1), false))
                .isEqualTo("(2, 2, 1,) [1.0, NaN, -Infinity, 4.0]");
    }

    @Test
    void aLineOfNumbersIsDataUnlessCalledAHeader() throws IOException {
        assertThat(convert("0,1\n5,6\n", null, false)).isEqualTo("(2, 2,) [0.0, 1.0, 5.0, 6.0]");
        assertThat(convert("Sales\n2025,2026\n5,6\n", null, true)).isEqualTo("(1, 2,) [5.0, 6.0]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            1,x/3,4            | 'x' in line 1, column 2, is not a number; if that line is a header, add --header
            NA,NA/3,4          | 'NA' in line 1, column 1, is not a number
            1,2//,4            | '' in line 3, column 1, is not a number
            1,2/#N/3,4         | line 2 has 1 values, but line 1 has 2
            1,2/3,4/Total,6    | 'Total' in line 3, column 1, is not a number
            1,2/3,4d           | '4d' in line 2, column 2, is not a number
            "1,234",2/3,4      | '1,234' in line 1, column 1, may have a decimal comma or a thousands separator
            1.234;2,5          | '2,5' in line 1, column 2, has a comma and '1.234' in line 1, column 1, has a point
            1.234,5;2          | has a thousands separator
            x,y/1,/3,          | line 2 has no value under 'y'
            x,y                | it holds no line of numbers
            """)
    void anAmbiguousFileGetsItsLineAndCause(String lines, String message) {
        assertThatThrownBy(() -> convert(lines.replace('/', '\n'), null, false))
                .hasMessageContainingAll("in.csv: ", message);
    }

    @Test
    void aLineMustFitTheShape() {
        assertThatThrownBy(() -> convert("1,2,3\n", new Shape(1, 2), false))
                .hasMessageContaining("line 1 has 3 values, but a 1x2 matrix needs 2");
    }

    private String convert(String csv, Shape shape, boolean header) throws IOException {
        Path npy = folder.resolve("out.npy");
        CsvMatrices.toNpy(Files.writeString(folder.resolve("in.csv"), csv), shape, header, npy);
        byte[] bytes = Files.readAllBytes(npy);
        DoubleBuffer data = ByteBuffer.wrap(bytes)
                .position(128)
                .order(ByteOrder.LITTLE_ENDIAN)
                .asDoubleBuffer();
        return new String(bytes, 10, 117, StandardCharsets.UTF_8).replaceAll(".*(\\(.*\\)).*", "$1 ")
                + IntStream.range(0, data.limit()).mapToObj(data::get).toList();
    }
}
