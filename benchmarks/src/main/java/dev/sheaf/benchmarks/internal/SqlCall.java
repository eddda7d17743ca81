package dev.sheaf.benchmarks.internal;

import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/**
 * A workload in SQL, on columns named {@code a} to {@code d}.
 *
 * @param expression a struct of the workload's outputs
 */
record SqlCall(String expression) {
    static final List<String> ARGUMENTS = List.of("a", "b", "c", "d");

    static SqlCall of(Workload workload) {
        return new SqlCall(
                switch (workload) {
                    case LU -> "la_lu(a)";
                    case QR -> "la_qr(a)";
                    case SVD -> "la_svd(a)";
                    case GELS -> "la_lstsq(a, b, driver => 'gels')";
                    case GELSD -> "la_lstsq(a, b)";
                    case CHOLESKY -> "la_cholesky(a)";
                    case SOLVE -> "la_solve(a, b, estimate_condition => false)";
                    case INV -> "la_inv(a, estimate_condition => false)";
                    case EIGH -> "la_eigh(a)";
                    case MATMUL -> "struct(la_matmul(a, b) AS product)";
                    case DET -> "la_det(a)";
                    case TRIANGULAR_SOLVE -> "la_triangular_solve(a, b, lower => true)";
                    case ORMQR -> "struct(la_ormqr(a, b, c, transpose => 'h') AS product)";
                    case PIVOTED_QR -> "la_qr(a, pivoting => true)";
                    case PINV -> "la_pinv(a)";
                    case TRIDIAGONAL_SOLVE -> "la_tridiagonal_solve(a, b, c, d)";
                });
    }

    /** The key of each row, and a column for each output. */
    Dataset<Row> on(Dataset<Row> rows) {
        return rows.selectExpr(Pool.KEY, expression + " AS result").select(Pool.KEY, "result.*");
    }
}
