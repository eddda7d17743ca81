package dev.sheaf.spark.internal.plan;

import dev.sheaf.spark.internal.Seqs;
import java.util.List;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.SparkStrategy;
import scala.collection.immutable.Seq;

/** Plans {@link SheafBatch}. */
public final class SheafStrategy extends SparkStrategy {
    public static final SparkStrategy INSTANCE = new SheafStrategy();

    private SheafStrategy() {}

    @Override
    public Seq<SparkPlan> apply(LogicalPlan plan) {
        return Seqs.seq(plan instanceof SheafBatch batch ? List.of(batch.toPhysical()) : List.of());
    }
}
