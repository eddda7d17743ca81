import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;

/**
 * Makes Sheaf's private copy of OpenBLAS, for each Linux whose JavaCPP jar is on the class path. Only the tables that the
 * loader reads change, and no instruction.
 *
 * <p>The libraries get names of their own, so that the loader never takes them for the system's. And they stop asking for
 * a recent glibc, which they do only because they were linked on one.
 *
 * <p>Each platform's folder gets the libraries, compressed, and an index: their digest, then a line with the name and size
 * of each, in the order of loading.
 */
final class RelinkOpenBlas {
    private static final List<String> PLATFORMS = List.of("linux-x86_64", "linux-arm64");
    private static final String OPENBLAS = "libopenblas.so.0";
    private static final String FORTRAN = "libgfortran.so.5";

    /** In the order of loading; Arm has no libquadmath. The jar's libgcc_s is left out, since libstdc++ comes with one. */
    private static final List<String> LIBRARIES =
            List.of("libquadmath.so.0", FORTRAN, OPENBLAS, "libjniopenblas_nolapack.so", "libjniopenblas.so");

    /** Each is no longer than the name that it overwrites. */
    private static final Map<String, String> PRIVATE_NAMES = Map.ofEntries(
            Map.entry("libquadmath.so.0", "libsheafquad.so"),
            Map.entry(FORTRAN, "libsheaffort.so"),
            Map.entry(OPENBLAS, "libsheafblas.so"),
            Map.entry("libopenblas_nolapack.so.0", "libsheafblas.so"));

    private static final int[] OLDEST_GLIBC = {2, 28};

    /**
     * Functions with a newer version that is called just as the older ones are. glibc 2.29 dropped a wrapper from the first
     * three, and by 2.34 the rest had moved into libc from libdl and libpthread, which every JVM before that has loaded.
     */
    private static final Set<String> UNCHANGED = words("""
            exp log pow dlclose dlerror dlopen dlsym __pthread_key_create pthread_create pthread_getaffinity_np
            pthread_getspecific pthread_join pthread_key_create pthread_key_delete pthread_mutex_trylock pthread_once
            pthread_setaffinity_np pthread_setspecific""");

    /** Before 2.33, glibc has no functions of these names. Only Fortran's input and output call them. */
    private static final Set<String> FOR_FORTRAN_FILES = words("fstat lstat stat");

    /** All that OpenBLAS may take from Fortran's library. Neither needs it to have been started. */
    private static final Set<String> FORTRAN_WITHOUT_STATE = words("_gfortran_concat_string _gfortran_etime");

    private RelinkOpenBlas() {}

    public static void main(String[] args) throws IOException, NoSuchAlgorithmException {
        for (String platform : PLATFORMS) {
            Map<String, byte[]> libraries = new LinkedHashMap<>();
            for (String name : LIBRARIES) {
                String resource = "org/bytedeco/openblas/" + platform + "/" + name;
                try (InputStream original = ClassLoader.getSystemResourceAsStream(resource)) {
                    if (original != null) {
                        libraries.put(PRIVATE_NAMES.getOrDefault(name, name), relink(name, original.readAllBytes()));
                    }
                }
            }
            write(libraries, Path.of(args[0], platform));
        }
    }

    private static byte[] relink(String name, byte[] bytes) {
        SharedObject library = new SharedObject(bytes);
        for (SharedObject.Import symbol : library.imports()) {
            if (symbol.version().startsWith("GFORTRAN") && !FORTRAN_WITHOUT_STATE.contains(symbol.name())) {
                throw new IllegalStateException(name + " calls " + symbol.name() + ", which may need Fortran's files");
            }
            if (isTooNew(symbol.version())) {
                if (name.equals(FORTRAN) && FOR_FORTRAN_FILES.contains(symbol.name())) {
                    library.makeOptional(symbol);
                } else if (!UNCHANGED.contains(symbol.name())) {
                    throw new IllegalStateException(name + " needs " + symbol.name() + " of " + symbol.version());
                }
                library.acceptAnyVersion(symbol);
            }
        }
        library.versionNeeds().stream().filter(need -> isTooNew(need.name())).forEach(library::drop);
        if (name.equals(FORTRAN)) {
            // They open and close its standard files.
            library.skipConstructorsAndDestructors();
        }
        library.renameLibraries(PRIVATE_NAMES);
        return bytes;
    }

    /** A version of glibc that is not a number names a feature of the loader, and all of those are recent. */
    private static boolean isTooNew(String version) {
        if (!version.matches("GLIBC_[0-9.]+")) {
            if (version.startsWith("GLIBC_")) {
                throw new IllegalStateException("a library needs " + version);
            }
            return false;
        }
        int[] numbers = Stream.of(version.substring("GLIBC_".length()).split("\\."))
                .mapToInt(Integer::parseInt)
                .toArray();
        return Arrays.compare(numbers, OLDEST_GLIBC) > 0;
    }

    /** Compressing takes seconds, so a folder that is up to date stays. The index is written last. */
    private static void write(Map<String, byte[]> libraries, Path folder) throws IOException, NoSuchAlgorithmException {
        Path indexFile = folder.resolve("index");
        List<String> index = index(libraries);
        if (Files.exists(indexFile) && Files.readAllLines(indexFile).equals(index)) {
            return;
        }
        delete(folder);
        if (libraries.isEmpty()) {
            return;
        }
        Files.createDirectories(folder);
        for (Map.Entry<String, byte[]> library : libraries.entrySet()) {
            Path file = folder.resolve(library.getKey() + ".gz");
            try (OutputStream packed = new GZIPOutputStream(Files.newOutputStream(file), 1 << 16)) {
                packed.write(library.getValue());
            }
        }
        Files.write(indexFile, index);
    }

    private static List<String> index(Map<String, byte[]> libraries) throws NoSuchAlgorithmException {
        MessageDigest digest = MessageDigest.getInstance("SHA-256");
        libraries.values().forEach(digest::update);
        List<String> lines = new ArrayList<>(List.of(HexFormat.of().formatHex(digest.digest(), 0, 8)));
        libraries.forEach((name, bytes) -> lines.add(name + " " + bytes.length));
        return lines;
    }

    private static void delete(Path folder) throws IOException {
        if (Files.exists(folder)) {
            try (Stream<Path> files = Files.list(folder)) {
                for (Path file : files.toList()) {
                    Files.delete(file);
                }
            }
            Files.delete(folder);
        }
    }

    private static Set<String> words(String text) {
        return Set.of(text.split("\\s+"));
    }

    /** The dynamic tables of a 64-bit, little-endian ELF library, edited in place. Comments name the fields of elf.h. */
    private static final class SharedObject {
        private static final int SHT_DYNAMIC = 6;
        private static final int SHT_DYNSYM = 11;
        private static final int SHT_GNU_VERNEED = 0x6ffffffe;
        private static final int SHT_GNU_VERSYM = 0x6fffffff;
        private static final long DT_NEEDED = 1;
        private static final long DT_SONAME = 14;
        private static final long DT_INIT_ARRAYSZ = 27;
        private static final long DT_FINI_ARRAYSZ = 28;
        private static final short VER_NDX_GLOBAL = 1;
        private static final int STB_WEAK = 2;
        private static final int SYMBOL_BYTES = 24;
        private static final int TAG_BYTES = 16;

        private final ByteBuffer bytes;
        private final Section tags;
        private final Section symbols;
        private final Section versions;
        private final Section needs;
        private final Section strings;

        /** A symbol that another library must define, in a version of this name. */
        record Import(int index, String name, String version) {}

        /** A version that the loader demands of another library: an entry in that library's list. */
        record VersionNeed(int list, int entry, String name) {}

        private record Section(int type, int start, int size, int link) {}

        SharedObject(byte[] file) {
            bytes = ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN);
            // e_shnum, e_shoff and e_shentsize; then sh_type, sh_offset, sh_size and sh_link.
            List<Section> sections = IntStream.range(0, bytes.getShort(60))
                    .map(i -> bytes.getInt(40) + i * bytes.getShort(58))
                    .mapToObj(at -> new Section(
                            bytes.getInt(at + 4), bytes.getInt(at + 24), bytes.getInt(at + 32), bytes.getInt(at + 40)))
                    .toList();
            tags = find(sections, SHT_DYNAMIC);
            symbols = find(sections, SHT_DYNSYM);
            versions = find(sections, SHT_GNU_VERSYM);
            needs = find(sections, SHT_GNU_VERNEED);
            strings = sections.get(symbols.link());
        }

        List<Import> imports() {
            List<Import> imports = new ArrayList<>();
            for (VersionNeed need : versionNeeds()) {
                short number = bytes.getShort(need.entry() + 6); // vna_other
                for (int i = 0; i < symbols.size() / SYMBOL_BYTES; i++) {
                    if (bytes.getShort(versions.start() + Short.BYTES * i) == number) {
                        imports.add(new Import(i, string(symbols.start() + SYMBOL_BYTES * i), need.name())); // st_name
                    }
                }
            }
            return imports;
        }

        List<VersionNeed> versionNeeds() {
            List<VersionNeed> all = new ArrayList<>();
            // vn_next, vn_aux, vna_next and vna_name.
            for (int list = needs.start(); list != 0; list = follow(list, 12)) {
                for (int entry = follow(list, 8); entry != 0; entry = follow(entry, 12)) {
                    all.add(new VersionNeed(list, entry, string(entry + 8)));
                }
            }
            return all;
        }

        /** The loader then takes the version that is as old as the defining library, or else the default one. */
        void acceptAnyVersion(Import symbol) {
            bytes.putShort(versions.start() + Short.BYTES * symbol.index(), VER_NDX_GLOBAL);
        }

        void makeOptional(Import symbol) {
            int info = symbols.start() + SYMBOL_BYTES * symbol.index() + 4; // st_info
            bytes.put(info, (byte) (STB_WEAK << 4 | bytes.get(info) & 0xf));
        }

        /** Unlinks the entry from its list, which the loader does not allow to be empty. */
        void drop(VersionNeed need) {
            int count = need.list() + 2; // vn_cnt
            if (bytes.getShort(count) == 1) {
                throw new IllegalStateException(need.name() + " is the only version that is asked of its library");
            }
            bytes.putShort(count, (short) (bytes.getShort(count) - 1));
            int before = need.list();
            int link = 8; // vn_aux
            while (follow(before, link) != need.entry()) {
                before = follow(before, link);
                link = 12; // vna_next
            }
            int after = follow(need.entry(), 12);
            bytes.putInt(before + link, after == 0 ? 0 : after - before);
        }

        void skipConstructorsAndDestructors() {
            valuesOf(DT_INIT_ARRAYSZ, DT_FINI_ARRAYSZ).forEach(size -> bytes.putLong(size, 0));
        }

        /** Renames this library, and those that it needs. */
        void renameLibraries(Map<String, String> names) {
            valuesOf(DT_SONAME, DT_NEEDED).forEach(field -> {
                String old = string(field);
                byte[] padded = Arrays.copyOf(names.getOrDefault(old, old).getBytes(US_ASCII), old.length());
                bytes.put(strings.start() + bytes.getInt(field), padded);
            });
        }

        /** Where the values of these two tags are. */
        private IntStream valuesOf(long tag, long otherTag) {
            return IntStream.iterate(tags.start(), at -> at < tags.start() + tags.size(), at -> at + TAG_BYTES)
                    .filter(at -> bytes.getLong(at) == tag || bytes.getLong(at) == otherTag)
                    .map(at -> at + Long.BYTES);
        }

        /** The entry to which a field of this one gives the distance, or 0 at the end of a list. */
        private int follow(int entry, int field) {
            int distance = bytes.getInt(entry + field);
            return distance == 0 ? 0 : entry + distance;
        }

        /** The string that a field refers to. */
        private String string(int field) {
            int start = strings.start() + bytes.getInt(field);
            int end = start;
            while (bytes.get(end) != 0) {
                end++;
            }
            return new String(bytes.array(), start, end - start, US_ASCII);
        }

        private static Section find(List<Section> sections, int type) {
            return sections.stream()
                    .filter(section -> section.type() == type)
                    .findFirst()
                    .orElseThrow();
        }
    }
}
