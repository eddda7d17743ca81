import java.util.List;

/** Copies {@code TranspositionF64} for matrices of some sizes in dense packs. With constants, it takes two thirds of the time. */
final class FixedTranspositions {
    private static final String CHOICES = """

            /** Each method tells whether it has that size. */
            final class FixedTranspositionsF64 {
            static boolean toPack(double[] batch, int start, int size, double[] pack, int origin) {
            switch (size) {
            %sdefault -> { return false; }
            }
            return true;
            }

            static boolean toBatch(double[] pack, int origin, double[] batch, int start, int size) {
            switch (size) {
            %sdefault -> { return false; }
            }
            return true;
            }

            %s}
            """;

    private FixedTranspositions() {}

    static String derive(String master, List<Integer> sizes) {
        int start = master.indexOf("final class TranspositionF64");
        String constant = master.substring(start)
                .replaceAll(", (int size|int count|int\\[] entries)", "")
                .replaceAll("entries\\[(.*?)]", "($1) * WIDTH");
        StringBuilder toPack = new StringBuilder();
        StringBuilder toBatch = new StringBuilder();
        StringBuilder copies = new StringBuilder();
        for (int size : sizes) {
            toPack.append("case %d -> Of%<d.toPack(batch, start, pack, origin);%n".formatted(size));
            toBatch.append("case %d -> Of%<d.toBatch(pack, origin, batch, start);%n".formatted(size));
            copies.append("private static ")
                    .append(constant.replace("TranspositionF64", "Of" + size)
                            .replaceFirst("\\{", "{%nstatic final int size = %d, count = size;".formatted(size)));
        }
        return master.substring(0, master.lastIndexOf("/**", start)) + CHOICES.formatted(toPack, toBatch, copies);
    }
}
