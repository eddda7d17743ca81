package dev.sheaf.cli.internal;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

/** Lives in this module because it is the one that sees all the others. */
class ArchitectureTest {
    private static final JavaClasses SHEAF = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.sheaf");

    @Test
    void modulesDependOnlyDownward() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .layer("api")
                .definedBy("dev.sheaf.kernels", "dev.sheaf.kernels.ops")
                .layer("cpu")
                .definedBy("dev.sheaf.kernels.cpu..")
                .layer("gpu")
                .definedBy("dev.sheaf.kernels.gpu..")
                .layer("spark")
                .definedBy("dev.sheaf.spark..")
                .layer("tools")
                .definedBy("dev.sheaf.cli..", "dev.sheaf.benchmarks..", "dev.sheaf.examples..")
                .whereLayer("api")
                .mayNotAccessAnyLayer()
                .whereLayer("cpu")
                .mayOnlyAccessLayers("api")
                .whereLayer("gpu")
                .mayOnlyAccessLayers("api")
                .whereLayer("tools")
                .mayNotBeAccessedByAnyLayer()
                .check(SHEAF);
    }

    @Test
    void kernelsNeedNoSpark() {
        noClasses()
                .that()
                .resideInAPackage("dev.sheaf.kernels..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.apache.spark..", "scala..")
                .check(SHEAF);
    }

    @Test
    void sparksInternalsStayInOnePackage() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.sheaf.spark.internal..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "org.apache.spark.sql.catalyst..",
                        "org.apache.spark.sql.execution..",
                        "org.apache.spark.sql.internal..",
                        "org.apache.spark.unsafe..")
                .check(SHEAF);
    }

    @Test
    void onlyLanesUseTheVectorApi() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.sheaf.kernels.cpu..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("jdk.incubator.vector")
                .check(SHEAF);
    }

    @Test
    void examplesUseOnlyThePublicApi() {
        noClasses()
                .that()
                .resideInAPackage("dev.sheaf.examples..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("dev.sheaf..internal..")
                .check(SHEAF);
    }
}
