import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What a master does, as it runs for one size. Its scratch space is a row of slots, a vector each: the arguments, the state of
 * any loop, the verdict, the outputs, and what passes from one method to the next.
 */
final class Program {
    private final Methods methods = new Methods();
    private final List<Phase> phases = new ArrayList<>();
    private final List<Value> outputs = new ArrayList<>();
    private final List<Integer> logarithms = new ArrayList<>();

    /** One in the lanes that meet every requirement, and zero in the hard ones. */
    private Value verdict = Value.ONE;

    private int slots;

    /** Finds the values for some slots. {@code body} is a format over the calls that do so. */
    private record Phase(Map<Integer, Value> stores, String body) {}

    /** The next argument. */
    Value[][] input(int rows, int cols) {
        return Matrices.tabulate(rows, cols, (i, j) -> Value.at(slots++));
    }

    /** The next output. */
    void output(Value[]... rows) {
        Stream.of(rows).flatMap(Stream::of).forEach(outputs::add);
    }

    void output(Value number) {
        outputs.add(number);
    }

    /** The Vector API's own logarithm would change its last bits once it is compiled. */
    void outputLogarithm(Value number) {
        logarithms.add(outputs.size());
        outputs.add(number);
    }

    /** Leaves a matrix for which this fails to the general kernel. NaN fails every comparison. */
    void require(Value.Condition condition) {
        verdict = condition.choose(verdict, Value.ZERO);
    }

    void requireModerate(Value magnitude) {
        require(Value.SMALL.isBelow(magnitude));
        require(magnitude.isBelow(Value.LARGE));
    }

    /** A loop that is not written out. Its body changes {@code state} and nothing else, and {@code times} is Java. */
    void repeat(String times, Value[][] state, Runnable body) {
        int first = slots;
        phases.add(new Phase(place(Stream.of(state).flatMap(Stream::of).toList()), "%s"));
        int next = slots;
        readFrom(first, state);
        body.run();
        String loop = "for (int turn = 0; turn < %s; turn++) {%n%%scopy(data, first, end, step, %d, %d, %d);%n}%n";
        phases.add(new Phase(
                place(Stream.of(state).flatMap(Stream::of).toList()),
                loop.formatted(times, next, first, next - first)));
        readFrom(first, state);
    }

    /** The members of the class with this name. */
    String members(String name) {
        int placeOfVerdict = slots;
        phases.add(new Phase(
                place(Stream.concat(Stream.of(verdict), outputs.stream()).toList()), "%s"));
        StringBuilder run = new StringBuilder();
        for (Phase phase : phases) {
            run.append(phase.body.formatted(methods.write(phase.stores, slots)));
        }
        for (int output : logarithms) {
            run.append("takeLogarithm(data, first, end, step, %d);%n".formatted(placeOfVerdict + 1 + output));
        }
        return """
                %s() {
                super(%d, %d, %d);
                }

                @Override
                void run(double[] data, int first, int end, int step) {
                %s}
                %s""".formatted(
                name, placeOfVerdict, slots - trailingConstants(), slots + methods.spareSlots(), run, methods.source());
    }

    private int trailingConstants() {
        int count = 0;
        while (outputs.get(outputs.size() - 1 - count).isConstant()) {
            count++;
        }
        return count;
    }

    private Map<Integer, Value> place(List<Value> values) {
        Map<Integer, Value> stores = new LinkedHashMap<>();
        values.forEach(value -> stores.put(slots++, value));
        return stores;
    }

    private static void readFrom(int first, Value[][] state) {
        int slot = first;
        for (Value[] row : state) {
            for (int j = 0; j < row.length; j++) {
                row[j] = Value.at(slot++);
            }
        }
    }
}
