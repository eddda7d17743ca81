import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * Writes {@link Value}s out as straight-line methods. Each loops over a few packs, so that the CPU works on one while it waits
 * for another's roots and quotients.
 */
final class Methods {
    /**
     * Calls of the Vector API in one method, before its stores. C2 inlines any more only after parsing, and must then guess their
     * types from profiles. Past PerMethodTrapLimit, it boxes them instead.
     */
    private static final int MOST_CALLS = 40;

    private final StringBuilder source = new StringBuilder();
    private int count;
    private int spareSlots;

    String source() {
        return source.toString();
    }

    /** The slots that values have needed on their way from one method to another. */
    int spareSlots() {
        return spareSlots;
    }

    /** Adds methods that fill some slots, and returns their calls. Slots from {@code firstSpare} on are theirs to use. */
    String write(Map<Integer, Value> stores, int firstSpare) {
        List<List<Value>> parts = split(needed(stores));
        Map<Value, Integer> lastPart = new HashMap<>();
        for (int part = 0; part < parts.size(); part++) {
            for (Value value : parts.get(part)) {
                for (Value operand : value.operands) {
                    lastPart.put(operand, part);
                }
            }
        }
        Map<Value, Integer> homes = new HashMap<>();
        stores.forEach((slot, value) -> homes.putIfAbsent(value, slot));
        Map<Integer, Value> spares = new HashMap<>();
        StringBuilder calls = new StringBuilder();
        for (int i = 0; i < parts.size(); i++) {
            int part = i;
            spares.values().removeIf(value -> lastPart.get(value) < part);
            for (Value value : parts.get(part)) {
                if (!value.operands.isEmpty() && !homes.containsKey(value) && lastPart.get(value) > part) {
                    int slot = firstSpare;
                    while (spares.putIfAbsent(slot, value) != null) {
                        slot++;
                    }
                    homes.put(value, slot);
                    spareSlots = Math.max(spareSlots, slot + 1 - firstSpare);
                }
            }
            Map<Integer, Value> filled = new HashMap<>(spares);
            filled.putAll(stores);
            calls.append(writeMethod(parts.get(part), homes, filled, firstSpare + spareSlots - 1));
        }
        return calls.toString();
    }

    /** What has to be computed or stored, in the master's order. Arguments and constants are fetched where they are used. */
    private static Set<Value> needed(Map<Integer, Value> stores) {
        Set<Value> needed = new TreeSet<>(Comparator.comparingInt(value -> value.serial));
        Deque<Value> open = new ArrayDeque<>(stores.values());
        while (!open.isEmpty()) {
            Value value = open.pop();
            if (needed.add(value)) {
                value.operands.stream()
                        .filter(operand -> !operand.operands.isEmpty())
                        .forEach(open::push);
            }
        }
        return needed;
    }

    private static List<List<Value>> split(Set<Value> values) {
        List<List<Value>> parts = new ArrayList<>();
        Set<Value> fetched = new HashSet<>();
        long calls = MOST_CALLS;
        for (Value value : values) {
            if (calls >= MOST_CALLS) {
                parts.add(new ArrayList<>());
                fetched.clear();
                calls = 0;
            }
            parts.get(parts.size() - 1).add(value);
            fetched.add(value);
            calls += value.code.chars().filter(c -> c == '(').count()
                    + value.operands.stream().filter(fetched::add).count();
        }
        return parts;
    }

    /** The two ends of the scratch space are read first, so that their bounds checks cover the rest. */
    private String writeMethod(
            List<Value> values, Map<Value, Integer> homes, Map<Integer, Value> filled, int lastSlot) {
        String name = "part" + count++;
        source.append("%nprivate static void %s(double[] data, int first, int end, int step) {%n".formatted(name));
        source.append("for (int at = first; at != end; at += step) {\n");
        source.append(Value.at(0).code + ";\n" + Value.at(lastSlot).code + ";\n");
        Map<Value, String> locals = new HashMap<>();
        for (Value value : values) {
            for (Value operand : value.operands) {
                declare(
                        operand,
                        operand.operands.isEmpty() ? operand : Value.at(homes.getOrDefault(operand, 0)),
                        locals);
            }
            declare(value, value, locals);
            filled.forEach((slot, stored) -> {
                if (stored == value) {
                    source.append("%s.intoArray(data, at + %d * WIDTH);%n".formatted(locals.get(value), slot));
                }
            });
        }
        source.append("}\n}\n");
        return name + "(data, first, end, step);\n";
    }

    private void declare(Value value, Value definition, Map<Value, String> locals) {
        if (!locals.containsKey(value)) {
            String code = definition.code.formatted(
                    definition.operands.stream().map(locals::get).toArray());
            locals.put(value, "v" + locals.size());
            source.append("DoubleVector %s = %s;%n".formatted(locals.get(value), code));
        }
    }
}
