package dev.sheaf.spark.internal.expr;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What Scala writes for a case class, which Spark's tree nodes must be, in terms of the constructor's arguments. */
public interface CaseClass extends scala.Product {
    /** The arguments of the one public constructor, in order. Spark copies nodes by reflection on them. */
    List<Object> fields();

    @Override
    default int productArity() {
        return fields().size();
    }

    @Override
    default Object productElement(int index) {
        return fields().get(index);
    }

    @Override
    default boolean canEqual(@Nullable Object other) {
        return getClass().isInstance(other);
    }

    /** The body of {@code equals}, which an interface cannot give. */
    default boolean hasSameFields(@Nullable Object other) {
        return other instanceof CaseClass node && canEqual(node) && fields().equals(node.fields());
    }
}
