package dev.sheaf.kernels.conformance;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.ElementType;
import dev.sheaf.kernels.Operation;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.Shape;
import dev.sheaf.kernels.internal.mtx.MatrixMarket;
import dev.sheaf.kernels.internal.mtx.SizeCheck;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** Test data. Public data sets lie in the folder that {@code sheaf.data} names, and a test skips without its file. */
final class DataSets {
    static final Shape DIGIT = new Shape(8, 8);

    private DataSets() {}

    /** The UCI optical digits, nearly all of them rank-deficient. */
    static List<Dense> digits() {
        return read("digits8x8.csv")
                .lines()
                .skip(1)
                .filter(line -> !line.isBlank())
                .map(line -> Stream.of(line.split(","))
                        .limit(DIGIT.size())
                        .mapToDouble(Double::parseDouble)
                        .toArray())
                .map(pixels -> Dense.of(DIGIT.rows(), DIGIT.cols(), pixels))
                .toList();
    }

    /** Adds a test that factors every digit in one batch. */
    static void addDigits(Plan plan, Operation operation, ElementType type, BiConsumer<Dense, Answer> check) {
        plan.test("the digits", new Problem(operation, type, List.of(DIGIT)), driver -> {
            List<Dense> digits = digits();
            Result result = driver.run(digits.stream().map(List::of).toList());
            for (int i = 0; i < digits.size(); i++) {
                Dense digit = digits.get(i);
                new Case("digit " + i, List.of(digit), answer -> check.accept(digit, answer))
                        .verify(new Answer(result, i));
            }
        });
    }

    /** One of NIST's certified regressions. */
    static Json nist(String name) {
        return Json.parse(read("nist-strd.json")).items().stream()
                .filter(set -> set.get("name").text().equals(name))
                .findFirst()
                .orElseThrow();
    }

    /** What SciPy reads in each Matrix Market file. */
    static List<Json> matrixMarketFiles() {
        return Json.parse(read("mtx/expected.json")).items();
    }

    static Batch matrixMarket(String name) {
        try {
            return MatrixMarket.read(Files.newInputStream(find("mtx/" + name)), SizeCheck.NONE);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A file that ships with the suite. */
    static Json resource(String name) {
        try (InputStream stream = DataSets.class.getResourceAsStream(name)) {
            return Json.parse(new String(stream.readAllBytes(), StandardCharsets.UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Path find(String name) {
        Path file = Path.of(System.getProperty("sheaf.data", ""), name);
        assumeTrue(Files.exists(file), name + " is not in the folder that sheaf.data names");
        return file;
    }

    private static String read(String name) {
        try {
            return Files.readString(find(name));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
