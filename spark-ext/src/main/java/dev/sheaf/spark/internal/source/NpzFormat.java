package dev.sheaf.spark.internal.source;

import dev.sheaf.kernels.ElementType;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import java.util.zip.CRC32;
import org.apache.commons.collections4.iterators.LazyIteratorChain;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.ChecksumInputStream;
import org.jspecify.annotations.Nullable;

/** The {@code npz} source: every array of an archive in turn, or the one that the option {@code name} picks. */
public final class NpzFormat extends MatrixFileFormat {
    private static final long serialVersionUID = 1;
    private static final String SUFFIX = ".npy";

    /** The most that deflate can shrink anything by. */
    private static final int MAX_COMPRESSION = 1032;

    private record Member(String name, ZipArchiveEntry entry, NpyHeader header) {}

    @Override
    public String shortName() {
        return "npz";
    }

    @Override
    boolean hasNames() {
        return true;
    }

    @Override
    ElementType typeOf(MatrixFile file) throws IOException {
        try (ZipFile zip = open(file)) {
            return members(file, zip).stream()
                    .map(member -> member.header.type().elementType())
                    .reduce(ElementType.F32, ElementType::widen);
        }
    }

    @Override
    Stream<StoredMatrix> read(MatrixFile file, long start, long end) throws IOException {
        ZipFile zip = open(file);
        try {
            // Not flatMap, whose iterator would hold a whole array's matrices at once.
            Iterator<Iterator<StoredMatrix>> arrays = members(file, zip).stream()
                    .map(member -> new NpyReader(member.header, () -> checked(zip, member.entry), member.header.count())
                            .stream(member.name, 0).iterator())
                    .iterator();
            Iterable<StoredMatrix> all = () -> new LazyIteratorChain<>() {
                @Override
                protected @Nullable Iterator<StoredMatrix> nextIterator(int count) {
                    return arrays.hasNext() ? arrays.next() : null;
                }
            };
            return StreamSupport.stream(all.spliterator(), false).onClose(() -> IOUtils.closeQuietly(zip));
        } catch (IOException | RuntimeException fault) {
            zip.close();
            throw fault;
        }
    }

    private static ZipFile open(MatrixFile file) throws IOException {
        HadoopChannel channel = new HadoopChannel(file.open(), file.length());
        try {
            return ZipFile.builder().setSeekableByteChannel(channel).get();
        } catch (IOException fault) {
            channel.close();
            throw new IOException("it is truncated, or is not a zip archive", fault);
        }
    }

    private static List<Member> members(MatrixFile file, ZipFile zip) throws IOException {
        List<String> names = new ArrayList<>();
        List<Member> members = new ArrayList<>();
        for (ZipArchiveEntry entry : entries(file, zip)) {
            if (entry.isDirectory() || entry.getName().startsWith("__MACOSX/")) {
                continue;
            }
            String name = entry.getName().replaceFirst(Pattern.quote(SUFFIX) + "$", "");
            names.add(name);
            if (file.name() == null || name.equals(file.name())) {
                try (InputStream in = zip.getInputStream(entry)) {
                    members.add(new Member(name, entry, NpyHeader.read(in, entry.getSize(), file.limit())));
                } catch (IOException fault) {
                    throw new IOException("array " + name + ": " + fault.getMessage(), fault);
                }
            }
        }
        if (file.name() != null && members.isEmpty()) {
            throw new IOException("it has no array " + file.name() + ", only " + names);
        }
        return members;
    }

    /** A query that reads no matrix believes the sizes, so they must be possible, and entries must not overlap much. */
    private static List<ZipArchiveEntry> entries(MatrixFile file, ZipFile zip) throws IOException {
        List<ZipArchiveEntry> entries = Collections.list(zip.getEntries());
        double claimed = entries.stream().mapToDouble(ZipArchiveEntry::getSize).sum();
        if (claimed > (double) file.length() * MAX_COMPRESSION) {
            throw new IOException(String.format(
                    Locale.ROOT,
                    "it claims to hold %,.0f bytes, more than %,d bytes of zip can",
                    claimed,
                    file.length()));
        }
        return entries;
    }

    private static InputStream checked(ZipFile zip, ZipArchiveEntry entry) throws IOException {
        return ChecksumInputStream.builder()
                .setChecksum(new CRC32())
                .setExpectedChecksumValue(entry.getCrc())
                .setCountThreshold(entry.getSize())
                .setInputStream(zip.getInputStream(entry))
                .get();
    }
}
