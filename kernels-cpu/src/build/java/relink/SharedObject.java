import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The dynamic tables of a 64-bit, little-endian ELF library, edited in place. Comments name the fields of elf.h. */
final class SharedObject {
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
    private static final int EM_X86_64 = 62;
    private static final int PT_LOAD = 1;
    private static final int PF_X = 1;
    private static final int PF_W = 2;
    private static final int PAGE_BYTES = 4096;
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

    boolean isForX86() {
        return bytes.getShort(18) == EM_X86_64; // e_machine
    }

    /** The address of a function that the library defines. */
    int addressOf(String name) {
        return bytes.getInt(valueOf(name));
    }

    /** Sends the calls of a function to another address. The library's own calls go through the same table. */
    void redirect(String name, int address) {
        bytes.putLong(valueOf(name), address);
    }

    /** Adds zeros that may be written, after all others, and returns their address. It is a multiple of their length. */
    int addVariables(int length) {
        int segment = lastSegment(PF_W);
        int start = bytes.getInt(segment + 16); // p_vaddr
        int address = (start + bytes.getInt(segment + 40) + length - 1) / length * length; // p_memsz
        bytes.putLong(segment + 40, address + length - start);
        return address;
    }

    /** Where the next code will lie. */
    int endOfCode() {
        int segment = lastSegment(PF_X);
        return bytes.getInt(segment + 16) + bytes.getInt(segment + 32); // p_vaddr and p_filesz
    }

    /** Puts instructions into the padding after the last ones, and returns their address. */
    int addCode(byte[] code) {
        int segment = lastSegment(PF_X);
        int address = endOfCode();
        int size = bytes.getInt(segment + 32);
        int end = bytes.getInt(segment + 8) + size; // p_offset
        if (code.length > Math.floorMod(-end, PAGE_BYTES)
                || !bytes.slice(end, code.length).equals(ByteBuffer.allocate(code.length))) {
            throw new IllegalStateException(
                    "the library's last page of code has no room for " + code.length + " bytes");
        }
        bytes.put(end, code).putLong(segment + 32, size + code.length).putLong(segment + 40, size + code.length);
        return address;
    }

    /** Where a symbol's st_value is. */
    private int valueOf(String name) {
        return 8
                + IntStream.range(0, symbols.size() / SYMBOL_BYTES)
                        .map(i -> symbols.start() + SYMBOL_BYTES * i)
                        .filter(at -> string(at).equals(name))
                        .findFirst()
                        .orElseThrow();
    }

    /** Where the last program header with this flag is: e_phnum, e_phoff and e_phentsize; then p_type and p_flags. */
    private int lastSegment(int flag) {
        return IntStream.range(0, bytes.getShort(56))
                .map(i -> bytes.getInt(32) + i * bytes.getShort(54))
                .filter(at -> bytes.getInt(at) == PT_LOAD && (bytes.getInt(at + 4) & flag) != 0)
                .max()
                .orElseThrow();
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
