package dev.sheaf.cli.internal;

import static org.assertj.core.api.Assertions.catchThrowable;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.sheaf.spark.internal.Settings;
import java.io.IOException;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.spark.sql.internal.SQLConf;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Holds what users can call to the snapshots in {@code compatibility/}. This module is the one that sees it all. */
class PublicSurfaceTest {
    /** Methods that every class, or every enum, has. */
    private static final Set<String> IMPLIED = Set.of("equals", "hashCode", "toString", "values", "valueOf");

    @Test
    void sqlFunctions() throws IOException {
        new Snapshot("sql.txt").check(SqlSurface.entries());
    }

    @Test
    void javaClasses() throws IOException {
        Stream<Class<?>> classes = new ClassFileImporter()
                        .withImportOption(new ImportOption.DoNotIncludeTests())
                        .withImportOption(
                                location -> !location.contains("/internal/") && !location.contains("-tests.jar"))
                        .importPackages("dev.sheaf.kernels", "dev.sheaf.spark")
                        .stream()
                        .map(JavaClass::reflect);
        new Snapshot("java.txt")
                .check(classes.filter(PublicSurfaceTest::isVisible).flatMap(PublicSurfaceTest::entries));
    }

    @Test
    void launcherFlags() throws Exception {
        new Snapshot("launcher.txt").check(entries(new CommandLine(Main.class).getCommandSpec()));
    }

    /** Those that are read, with their defaults, and the values that an error lists as allowed. */
    @Test
    void settings() throws IOException {
        Map<String, String> defaults = new TreeMap<>();
        SQLConf.withExistingConf(
                new SQLConf() {
                    @Override
                    public String getConfString(String key, String fallback) {
                        defaults.put(key, fallback);
                        return fallback;
                    }
                },
                Settings::current);
        new Snapshot("settings.txt")
                .check(defaults.keySet().stream()
                        .flatMap(key -> Stream.concat(
                                Stream.of(key + " is by default " + defaults.get(key)),
                                allowed(key).map(value -> key + " may be " + value))));
    }

    private static Stream<String> allowed(String key) {
        SQLConf conf = new SQLConf();
        conf.setConfString(key, "?");
        String complaint = catchThrowable(() -> SQLConf.withExistingConf(conf, Settings::current))
                .getMessage();
        return Stream.of(complaint
                .replaceFirst(".* must be (one of )?(.*?), (such as|not) .*", "$2")
                .split(", "));
    }

    private static boolean isVisible(Class<?> type) {
        return type == null || (Modifier.isPublic(type.getModifiers()) && isVisible(type.getEnclosingClass()));
    }

    private static Stream<String> entries(Class<?> type) {
        Stream<String> supertypes = Stream.concat(
                        Stream.ofNullable(type.getGenericSuperclass()), Stream.of(type.getGenericInterfaces()))
                .filter(parent -> parent != Object.class)
                .map(parent -> "is a " + parent.getTypeName());
        Stream<String> members = Stream.<Member[]>of(
                        type.getDeclaredConstructors(), type.getDeclaredMethods(), type.getDeclaredFields())
                .flatMap(Stream::of)
                .filter(member -> !member.isSynthetic()
                        && !IMPLIED.contains(member.getName())
                        && (member.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0)
                .map(member ->
                        member instanceof Field field ? describe(field) : ((Executable) member).toGenericString());
        String kind = type.isInterface()
                ? "interface"
                : type.isEnum() || Modifier.isFinal(type.getModifiers()) ? "final class" : "class";
        return Stream.of(Stream.of(kind), supertypes, members)
                .flatMap(entries -> entries)
                .map(entry -> type.getName() + ": "
                        + entry.replace(type.getName() + ".", "")
                                .replaceAll(
                                        "^public |\\b(java\\.lang|java\\.util|dev\\.sheaf\\.kernels|org\\.apache\\.spark\\.sql)\\.(?=[A-Z])",
                                        ""));
    }

    /** Users' classes hold copies of constants' values. */
    private static String describe(Field field) {
        try {
            boolean constant = Modifier.isStatic(field.getModifiers())
                    && (field.getType().isPrimitive() || field.getType() == String.class);
            return field.toGenericString() + (constant ? " = " + field.get(null) : "");
        } catch (IllegalAccessException e) {
            throw new AssertionError(e);
        }
    }

    private static Stream<String> entries(CommandSpec command) {
        Stream<String> own = Stream.concat(
                Stream.of(""),
                command.args().stream()
                        .filter(argument -> !(argument instanceof OptionSpec option
                                && (option.usageHelp() || option.versionHelp())))
                        .flatMap(PublicSurfaceTest::entries));
        return Stream.concat(
                own.map(entry -> command.qualifiedName() + entry),
                command.subcommands().values().stream().flatMap(sub -> entries(sub.getCommandSpec())));
    }

    private static Stream<String> entries(ArgSpec argument) {
        List<String> names = argument instanceof OptionSpec option
                ? List.of(option.names())
                : List.of("argument " + ((CommandLine.Model.PositionalParamSpec) argument).index());
        Class<?> type = argument.auxiliaryTypes()[0];
        List<?> choices = type.isEnum() ? List.of(type.getEnumConstants()) : List.of();
        return names.stream()
                .flatMap(name -> Stream.concat(
                        Stream.of(
                                " " + name + " takes " + argument.arity() + (argument.required() ? ", required" : "")),
                        choices.stream()
                                .map(choice -> " " + name + " may be "
                                        + choice.toString().toLowerCase(Locale.ROOT))));
    }
}
