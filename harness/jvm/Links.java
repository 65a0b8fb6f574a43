import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.*;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.*;

/**
 * Finds the classes and members of Kotlin's libraries that each twin can come to.
 *
 * <p>The arguments are the twins' jar, and a file with a line `ID CLASS METHOD` for each twin. The
 * output has a line for each: the id, and its links between tabs, as `KIND CLASS NAME DESCRIPTOR`.
 * A field's descriptor is that of its getter.
 */
public class Links {
    static final Map<String, ClassNode> classes = new HashMap<>();

    final Set<Object> seen = new HashSet<>();
    final Set<String> links = new TreeSet<>();

    void link(String kind, String owner, String name, String descriptor) {
        if (!owner.startsWith("java/") && !owner.startsWith("["))
            links.add(String.join(" ", kind, owner.replace('/', '.'), name, descriptor));
    }

    /** An object of one of the twins' classes may have any of its methods called. */
    void instantiate(String name) {
        ClassNode node = classes.get(name);
        if (node == null) {
            link("class", name, "-", "()V");
        } else if (seen.add(node)) {
            instantiate(node.superName);
            node.interfaces.forEach(this::instantiate);
            node.methods.forEach(this::visit);
        }
    }

    void call(boolean isStatic, String owner, String name, String descriptor) {
        ClassNode node = classes.get(owner);
        if (node == null) {
            link(isStatic ? "static" : name.equals("<init>") ? "new" : "virtual", owner, name, descriptor);
        } else if (!isStatic) {
            instantiate(owner);
        } else {
            for (MethodNode method : node.methods)
                if (method.name.equals("<clinit>") || method.name.equals(name) && method.desc.equals(descriptor))
                    visit(method);
            // To verify the class, the JVM may need a class that only its other methods name.
            MethodNode any = node.methods.stream().filter(method -> isOpen(method)).findFirst().orElse(null);
            if (any != null)
                link("static", owner, any.name, any.desc);
        }
    }

    static boolean isOpen(MethodNode method) {
        int wanted = Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC;
        return (method.access & wanted) == wanted && !method.desc.contains("kotlinx/");
    }

    void visit(MethodNode method) {
        if (!seen.add(method))
            return;
        for (TryCatchBlockNode handler : method.tryCatchBlocks)
            if (handler.type != null)
                instantiate(handler.type);
        for (AbstractInsnNode each : method.instructions) {
            if (each instanceof MethodInsnNode call) {
                call(call.getOpcode() == Opcodes.INVOKESTATIC, call.owner, call.name, call.desc);
            } else if (each instanceof FieldInsnNode field) {
                boolean isStatic = field.getOpcode() <= Opcodes.PUTSTATIC;
                if (classes.containsKey(field.owner))
                    call(isStatic, field.owner, "<clinit>", "()V");
                else
                    link(isStatic ? "static-field" : "field", field.owner, field.name, "()" + field.desc);
            } else if (each instanceof TypeInsnNode type) {
                instantiate(type.desc);
            } else if (each instanceof InvokeDynamicInsnNode lambda) {
                instantiate(Type.getReturnType(lambda.desc).getInternalName());
                for (Object argument : lambda.bsmArgs)
                    if (argument instanceof Handle body)
                        call(body.getTag() == Opcodes.H_INVOKESTATIC, body.getOwner(), body.getName(), body.getDesc());
            }
        }
    }

    public static void main(String[] arguments) throws IOException {
        try (ZipFile jar = new ZipFile(arguments[0])) {
            for (ZipEntry entry : Collections.list(jar.entries())) {
                if (!entry.getName().endsWith(".class"))
                    continue;
                ClassNode node = new ClassNode();
                new ClassReader(jar.getInputStream(entry)).accept(node, ClassReader.SKIP_DEBUG);
                // The support copes with what is missing, and all twins call it.
                if (!node.name.startsWith("kcts/jvm/") && !node.name.equals("kcts/ClassesKt"))
                    classes.put(node.name, node);
            }
        }
        for (String line : Files.readAllLines(Path.of(arguments[1]))) {
            String[] words = line.split(" ");
            Links twin = new Links();
            MethodNode function = classes.get(words[1]).methods.stream()
                .filter(method -> method.name.equals(words[2]) && method.desc.startsWith("()"))
                .findFirst().orElseThrow();
            twin.call(true, words[1], function.name, function.desc);
            System.out.println(words[0] + "\t" + String.join("\t", twin.links));
        }
    }
}
