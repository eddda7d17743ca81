import java.util.List;

/**
 * A number of a fixed-size kernel. Arithmetic on it computes nothing: it notes how a vector of such numbers, one for each lane,
 * is found from others.
 */
final class Value {
    private static int made;

    static final Value ZERO = of(0);
    static final Value ONE = of(1);
    static final Value EPS = constant("EPS");

    /** Moderate magnitudes lie between these two, and a product of three is in range. */
    static final Value LARGE = constant("RangeCheckF64.LIMIT");

    static final Value SMALL = constant("1 / RangeCheckF64.LIMIT");

    /** Its place among all values, which keeps the master's order of work. */
    final int serial = made++;

    /** A format over the operands. */
    final String code;

    final List<Value> operands;

    private Value(String code, Value... operands) {
        this.code = code;
        this.operands = List.of(operands);
    }

    /** A comparison, which holds in some lanes. */
    record Condition(String comparison, Value left, Value right) {
        Value choose(Value ifSo, Value ifNot) {
            return ifSo == ifNot
                    ? ifSo
                    : new Value("%s.blend(%s, %s." + comparison + "(%s))", ifNot, ifSo, left, right);
        }

        /** Exchanges two rows where it holds. */
        void swap(Value[] first, Value[] second) {
            for (int j = 0; j < first.length; j++) {
                Value displaced = first[j];
                first[j] = choose(second[j], displaced);
                second[j] = choose(displaced, second[j]);
            }
        }
    }

    static Value of(int number) {
        return constant(Integer.toString(number));
    }

    /** A Java expression, which may not hold a floating literal. */
    static Value constant(String expression) {
        return new Value("broadcast(LANES, (double) (" + expression + "))");
    }

    /** What a place in the scratch space holds. */
    static Value at(int slot) {
        return new Value("fromArray(LANES, data, at + " + slot + " * WIDTH)");
    }

    boolean isConstant() {
        return code.startsWith("broadcast");
    }

    Value plus(Value other) {
        return this == ZERO ? other : other == ZERO ? this : new Value("%s.add(%s)", this, other);
    }

    Value minus(Value other) {
        return new Value("%s.sub(%s)", this, other);
    }

    Value times(Value other) {
        if (this == ZERO || other == ONE) {
            return this;
        }
        return other == ZERO || this == ONE ? other : new Value("%s.mul(%s)", this, other);
    }

    Value over(Value other) {
        return new Value("%s.div(%s)", this, other);
    }

    /** this + x y, rounded once. */
    Value plusProduct(Value x, Value y) {
        boolean trivial = this == ZERO || x == ZERO || y == ZERO || x == ONE || y == ONE;
        return trivial ? plus(x.times(y)) : new Value("%s.fma(%s, %s)", x, y, this);
    }

    Value negated() {
        return this == ZERO ? this : new Value("%s.neg()", this);
    }

    Value abs() {
        return new Value("%s.abs()", this);
    }

    Value sqrt() {
        return new Value("%s.sqrt()", this);
    }

    Value max(Value other) {
        return this == ZERO ? other : isBelow(other).choose(other, this);
    }

    /** This, which is not negative, with the sign bit of another. */
    Value withSignOf(Value other) {
        return new Value(
                "%s.reinterpretAsInts().and(%s.reinterpretAsInts()).or(%s.reinterpretAsInts()).reinterpretAsDoubles()",
                other, constant("-(double) 0"), this);
    }

    /** The magnitude, rounded down to a power of two. It is zero for a subnormal number, and infinite for NaN. */
    Value powerOfTwo() {
        return new Value(
                "%s.reinterpretAsInts().and(%s.reinterpretAsInts()).reinterpretAsDoubles()",
                this, constant("Double.POSITIVE_INFINITY"));
    }

    Condition isBelow(Value other) {
        return new Condition("lt", this, other);
    }

    Condition isEqualTo(Value other) {
        return new Condition("eq", this, other);
    }
}
