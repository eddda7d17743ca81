import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Makes the vector methods in a folder of classes too long to inline, by starting them with no-ops.
 *
 * <p>C2 stops inlining when a compilation grows large, and then boxes the remaining vectors for good. A method that is
 * safe alone can so fail inside its caller, depending on the profile. Only the JDK's own classes may say "do not inline".
 */
final class PadVectorMethods {
    /** One more than HotSpot's FreqInlineSize. */
    private static final int PADDING = 326;

    /** A method with fewer is too small to endanger its caller, and gains from being inlined. */
    private static final int VECTOR_CALLS = 8;

    private PadVectorMethods() {}

    public static void main(String[] args) throws IOException {
        try (Stream<Path> files = Files.walk(Path.of(args[0]))) {
            for (Path file :
                    files.filter(path -> path.toString().endsWith(".class")).toList()) {
                padClass(file);
            }
        }
    }

    private static void padClass(Path file) throws IOException {
        ClassNode type = new ClassNode();
        new ClassReader(Files.readAllBytes(file)).accept(type, 0);
        if (type.methods.stream().anyMatch(PadVectorMethods::needsPadding)) {
            type.methods.stream().filter(PadVectorMethods::needsPadding).forEach(PadVectorMethods::pad);
            ClassWriter writer = new ClassWriter(0);
            type.accept(writer);
            Files.write(file, writer.toByteArray());
        }
    }

    private static boolean needsPadding(MethodNode method) {
        long vectorCalls = Stream.of(method.instructions.toArray())
                .filter(step -> step instanceof MethodInsnNode call && call.owner.startsWith("jdk/incubator/vector/"))
                .count();
        return vectorCalls >= VECTOR_CALLS && method.instructions.getFirst().getOpcode() != Opcodes.NOP;
    }

    private static void pad(MethodNode method) {
        for (int i = 0; i < PADDING; i++) {
            method.instructions.insert(new InsnNode(Opcodes.NOP));
        }
    }
}
