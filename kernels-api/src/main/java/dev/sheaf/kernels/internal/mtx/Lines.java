package dev.sheaf.kernels.internal.mtx;

import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringTokenizer;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/** The words of a file, line by line, and errors that name the current line. */
final class Lines implements Closeable {
    private static final String BYTE_ORDER_MARK = "\uFEFF";
    private static final int QUOTED_LENGTH = 120;
    private static final Pattern COUNT = Pattern.compile("\\+?\\d{1,18}");
    private static final Pattern INTEGER = Pattern.compile("[-+]?\\d+");

    /** Fortran writes D for E. */
    private static final Pattern REAL = Pattern.compile("(?i)[-+]?(\\d+(\\.\\d*)?|\\.\\d+)([ed][-+]?\\d+)?");

    private static final Pattern NOT_FINITE = Pattern.compile("(?i)[-+]?(nan|inf|infinity)");

    private final BufferedReader reader;
    private long line;

    private Lines(InputStream text) {
        reader = new BufferedReader(new InputStreamReader(text, StandardCharsets.UTF_8));
    }

    /** Unzips the stream if it starts as gzip does. */
    static Lines open(InputStream stream) throws IOException {
        InputStream bytes = new BufferedInputStream(stream);
        bytes.mark(Short.BYTES);
        boolean gzip = (bytes.read() | bytes.read() << Byte.SIZE) == GZIPInputStream.GZIP_MAGIC;
        bytes.reset();
        try {
            return new Lines(gzip ? new GZIPInputStream(bytes) : bytes);
        } catch (EOFException | ZipException e) {
            throw new MatrixMarketException(1, gzipFault(e));
        }
    }

    /** The words of the first line that has any; none if there is no such line. */
    List<String> banner() throws IOException {
        for (String text = readLine(); text != null; text = readLine()) {
            List<String> words = split(text.replace(BYTE_ORDER_MARK, ""));
            if (!words.isEmpty()) {
                return words;
            }
        }
        return List.of();
    }

    /** The words of the next line that is neither blank nor a comment; null at the end. */
    @Nullable
    List<String> next() throws IOException {
        for (String text = readLine(); text != null; text = readLine()) {
            int comment = text.indexOf('%');
            List<String> words = split(comment < 0 ? text : text.substring(0, comment));
            if (!words.isEmpty()) {
                return words;
            }
        }
        return null;
    }

    void requireWords(List<String> words, List<String> layout) throws MatrixMarketException {
        if (words.size() != layout.size()) {
            throw error("expected " + quote(String.join(" ", layout)) + ", not " + quote(String.join(" ", words)));
        }
    }

    long count(String what, String word) throws MatrixMarketException {
        if (!COUNT.matcher(word).matches()) {
            throw error(what + " must be a whole number of up to 18 digits, not " + quote(word));
        }
        return Long.parseLong(word);
    }

    double number(String word, boolean integer) throws MatrixMarketException {
        if ((integer ? INTEGER : REAL).matcher(word).matches()) {
            return Double.parseDouble(word.replace('D', 'e').replace('d', 'e'));
        }
        if (integer || !NOT_FINITE.matcher(word).matches()) {
            throw error(quote(word) + " is not " + (integer ? "an integer, as the banner says it is" : "a number"));
        }
        if (word.toLowerCase(Locale.ROOT).endsWith("nan")) {
            return Double.NaN;
        }
        return word.startsWith("-") ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
    }

    MatrixMarketException error(String cause) {
        return new MatrixMarketException(Math.max(line, 1), cause);
    }

    static String quote(String text) {
        return "'" + (text.length() > QUOTED_LENGTH ? text.substring(0, QUOTED_LENGTH) + "..." : text) + "'";
    }

    @Override
    public void close() throws IOException {
        reader.close();
    }

    private @Nullable String readLine() throws IOException {
        try {
            String text = reader.readLine();
            line += text == null ? 0 : 1;
            return text;
        } catch (EOFException | ZipException e) {
            throw new MatrixMarketException(line + 1, gzipFault(e));
        }
    }

    private static String gzipFault(IOException e) {
        return e instanceof EOFException
                ? "the gzip stream is cut short"
                : "the gzip stream is damaged: " + e.getMessage();
    }

    private static List<String> split(String text) {
        List<String> words = new ArrayList<>();
        for (StringTokenizer tokens = new StringTokenizer(text); tokens.hasMoreTokens(); ) {
            words.add(tokens.nextToken());
        }
        return words;
    }
}
