package dev.sheaf.spark.internal;

import static dev.sheaf.spark.internal.Seqs.list;
import static dev.sheaf.spark.internal.Seqs.seq;

import dev.sheaf.spark.Functions;
import dev.sheaf.spark.internal.catalogue.Catalogue;
import dev.sheaf.spark.internal.catalogue.Help;
import dev.sheaf.spark.internal.expr.CallBuilder;
import dev.sheaf.spark.internal.plan.LiftCalls;
import dev.sheaf.spark.internal.plan.SheafStrategy;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.apache.spark.sql.ExperimentalMethods;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.catalyst.FunctionIdentifier;
import org.apache.spark.sql.catalyst.analysis.FunctionRegistry;
import org.apache.spark.sql.catalyst.expressions.ExpressionInfo;
import scala.Tuple3;
import scala.collection.immutable.Seq;
import scala.runtime.BoxedUnit;

/** Adds Sheaf's functions, optimizer rule and strategy to Spark. */
public final class Installer {
    private Installer() {}

    /** For sessions yet to be built. */
    public static void inject(SparkSessionExtensions extensions) {
        injectFunctions(extensions, Catalogue.names());
        // No extension point is late enough for the rule, so it is put in place as each query is checked.
        extensions.injectCheckRule(session -> plan -> {
            installPlanning(session);
            return BoxedUnit.UNIT;
        });
    }

    /** For a session that is running. */
    public static void install(SparkSession session) {
        FunctionRegistry registry = session.sessionState().functionRegistry();
        // Spark warns about each function that is registered again.
        List<String> missing = new ArrayList<>(Catalogue.names());
        list(registry.listFunction()).stream()
                .filter(function -> registry.lookupFunction(function)
                        .exists(info -> Functions.class.getName().equals(info.getClassName())))
                .forEach(function -> missing.remove(function.funcName()));
        // The registry's own registerFunction wants names in a form that differs between Spark releases.
        SparkSessionExtensions extensions = new SparkSessionExtensions();
        injectFunctions(extensions, missing);
        extensions.registerFunctions(registry);
        installPlanning(session);
    }

    private static void injectFunctions(SparkSessionExtensions extensions, Collection<String> names) {
        for (String name : names) {
            ExpressionInfo info = new ExpressionInfo(
                    Functions.class.getName(),
                    null,
                    name,
                    Help.usage(name),
                    Help.arguments(name),
                    Help.examples(name),
                    "",
                    "",
                    "",
                    "",
                    "");
            extensions.injectFunction(new Tuple3<>(
                    new FunctionIdentifier(name), info, arguments -> CallBuilder.build(name, list(arguments))));
        }
    }

    private static void installPlanning(SparkSession session) {
        ExperimentalMethods methods = session.experimental();
        synchronized (methods) {
            methods.extraOptimizations_$eq(including(methods.extraOptimizations(), LiftCalls.INSTANCE));
            methods.extraStrategies_$eq(including(methods.extraStrategies(), SheafStrategy.INSTANCE));
        }
    }

    private static <T> Seq<T> including(Seq<T> items, T item) {
        List<T> all = list(items);
        if (!all.contains(item)) {
            all.add(item);
        }
        return seq(all);
    }
}
