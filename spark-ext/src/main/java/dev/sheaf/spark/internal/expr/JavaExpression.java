package dev.sheaf.spark.internal.expr;

import java.io.Serializable;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.jspecify.annotations.Nullable;

/** The base of expressions written in Java, for which Spark's {@code UnaryExpression} and its kin do not compile. */
public abstract class JavaExpression extends Expression implements CaseClass, Serializable {
    private static final long serialVersionUID = 1;

    @Override
    public final boolean equals(@Nullable Object other) {
        return hasSameFields(other);
    }

    @Override
    public final int hashCode() {
        return fields().hashCode();
    }
}
