import static org.objectweb.asm.Opcodes.*;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.*;

/**
 * Finds and changes the sites of a library: its conditional branches and its calls of void methods.
 *
 * <pre>
 * Bytecode JAR FOLDER            prints the sites, and writes all classes with a probe at each site
 * Bytecode JAR FOLDER NUMBER...  writes FOLDER/NUMBER/, with the one class that this mutant changes
 * </pre>
 */
public class Bytecode {
    record Site(int number, MethodNode method, AbstractInsnNode instruction, int line) {}

    public static void main(String[] arguments) throws Exception {
        Path jar = Path.of(arguments[0]), folder = Path.of(arguments[1]);
        List<String> wanted = List.of(arguments).subList(2, arguments.length);
        int count = 0;
        for (byte[] bytes : classesOf(jar)) {
            ClassNode type = parse(bytes);
            List<Site> sites = sitesOf(type, count);
            if (wanted.isEmpty() && !sites.isEmpty()) {
                print(type, sites);
                sites.forEach(Bytecode::addProbe);
                write(type, folder);
            }
            for (Site site : sites) {
                if (!wanted.contains("" + site.number)) continue;
                ClassNode mutant = parse(bytes);
                mutate(sitesOf(mutant, count).get(site.number - count));
                write(mutant, folder.resolve("" + site.number));
                verify(mutant, folder.resolve("" + site.number), jar.getParent());
            }
            count += sites.size();
        }
    }

    static List<byte[]> classesOf(Path jar) throws IOException {
        List<byte[]> classes = new ArrayList<>();
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            for (ZipEntry entry : zip.stream().toList())
                if (entry.getName().matches("kotlinx/.*\\.class"))
                    classes.add(zip.getInputStream(entry).readAllBytes());
        }
        return classes;
    }

    static ClassNode parse(byte[] bytes) {
        ClassNode type = new ClassNode();
        new ClassReader(bytes).accept(type, 0);
        return type;
    }

    static void write(ClassNode type, Path folder) throws IOException {
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        type.accept(writer);
        Path file = folder.resolve(type.name + ".class");
        Files.createDirectories(file.getParent());
        Files.write(file, writer.toByteArray());
    }

    /** A class that the JVM refuses would pass for a kill. Asking for its methods links it. */
    static void verify(ClassNode type, Path folder, Path libraries) throws Exception {
        List<URL> path = new ArrayList<>(List.of(folder.toUri().toURL()));
        for (File jar : libraries.toFile().listFiles()) path.add(jar.toURI().toURL());
        try (URLClassLoader loader = new URLClassLoader(path.toArray(URL[]::new), null)) {
            loader.loadClass(type.name.replace('/', '.')).getDeclaredMethods();
        }
    }

    /** One line for the class, with its source map, and one for each site. Tabs part the fields. */
    static void print(ClassNode type, List<Site> sites) {
        String map = type.sourceDebug == null ? "" : type.sourceDebug.replace('\n', '|');
        System.out.printf("class\t%s\t%s\t%s\n", type.name, type.sourceFile, map);
        for (Site site : sites) {
            String change = site.instruction instanceof MethodInsnNode call ? "drop " + call.name : "negate";
            System.out.printf("%d\t%s\t%d\t%s\n", site.number, site.method.name, site.line, change);
        }
    }

    static void addProbe(Site site) {
        InsnList code = site.method.instructions;
        code.insertBefore(site.instruction, new LdcInsnNode(site.number));
        code.insertBefore(site.instruction, new MethodInsnNode(INVOKESTATIC, "Probes", "hit", "(I)V"));
    }

    /** Neither change alters the stack at any label, so the frames stay valid. */
    static void mutate(Site site) {
        if (site.instruction instanceof JumpInsnNode jump) {
            int first = jump.getOpcode() >= IFNULL ? IFNULL : IFEQ; // Opposites are neighbours.
            jump.setOpcode(first + ((jump.getOpcode() - first) ^ 1));
            return;
        }
        MethodInsnNode call = (MethodInsnNode) site.instruction;
        InsnList code = site.method.instructions;
        if (call.getOpcode() != INVOKESTATIC) code.insert(call, new InsnNode(POP));
        for (Type parameter : Type.getArgumentTypes(call.desc))
            code.insert(call, new InsnNode(parameter.getSize() == 2 ? POP2 : POP));
        code.set(call, new InsnNode(NOP));
    }

    static List<Site> sitesOf(ClassNode type, int firstNumber) {
        List<Site> sites = new ArrayList<>();
        for (MethodNode method : type.methods) {
            if (method.name.equals("toString")) continue;
            int line = 0, firstOfMethod = sites.size(), suspendedSlot = -1;
            boolean inAssertion = false;
            for (AbstractInsnNode at : method.instructions) {
                if (at instanceof LineNumberNode mark) line = mark.line;
                if (calls(at, "getASSERTIONS_ENABLED")) inAssertion = true;
                if (at instanceof TypeInsnNode made && made.desc.equals("java/lang/AssertionError"))
                    inAssertion = false;
                if (at.getOpcode() == ASTORE && calls(before(at), "getCOROUTINE_SUSPENDED")) {
                    // A state machine starts here. What came before only found its frame.
                    suspendedSlot = ((VarInsnNode) at).var;
                    sites.subList(firstOfMethod, sites.size()).clear();
                }
                if (!inAssertion && (isOwnBranch(at, suspendedSlot) || isOwnVoidCall(at)))
                    sites.add(new Site(firstNumber + sites.size(), method, at, line));
            }
        }
        return sites;
    }

    /** Not the compiler's test of a call's result for COROUTINE_SUSPENDED, nor its null checks. */
    static boolean isOwnBranch(AbstractInsnNode at, int suspendedSlot) {
        if (!(at instanceof JumpInsnNode) || at.getOpcode() == GOTO) return false;
        AbstractInsnNode operand = before(at);
        boolean isMarker = calls(operand, "getCOROUTINE_SUSPENDED")
                || operand instanceof VarInsnNode load && load.var == suspendedSlot;
        if (isMarker && before(operand).getOpcode() == DUP) return false;
        return !(at.getNext() instanceof TypeInsnNode made && made.desc.endsWith("/NullPointerException"));
    }

    static boolean isOwnVoidCall(AbstractInsnNode at) {
        return at instanceof MethodInsnNode call
                && call.desc.endsWith(")V")
                && !call.name.matches("<init>|throwOnFailure|probeCoroutineSuspended")
                && !call.owner.matches("kotlin/jvm/internal/(Intrinsics|InlineMarker)");
    }

    static boolean calls(AbstractInsnNode at, String name) {
        return at instanceof MethodInsnNode call && call.name.equals(name);
    }

    /** The instruction before, past any labels, lines and frames. */
    static AbstractInsnNode before(AbstractInsnNode at) {
        do at = at.getPrevious();
        while (at != null && at.getOpcode() < 0);
        return at;
    }
}
