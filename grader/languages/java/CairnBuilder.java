import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.io.*;
import java.net.URI;
import java.nio.file.*;
import java.util.*;
import java.util.zip.*;
import javax.lang.model.element.Modifier;
import javax.tools.*;

/**
 * Compiles a solution into one jar. Unlike javac, it lets a public class be in a file of any name.
 *
 * <p>Its arguments are the jar, the launcher's source, the main source and any further sources. It
 * runs from source for each compilation, so it is kept short and free of lambdas, which start slowly.
 */
public class CairnBuilder {
    static final String OWN_PACKAGE = "cairn.launcher";
    static final Path ENTRY_POINT = Path.of("cairn-entrypoint");
    static final List<String> OPTIONS = List.of("-proc:none", "-nowarn", "-XDstringConcat=inline");
    static final boolean HAS_INSTANCE_MAINS = Runtime.version().feature() >= 25;

    /** For each class that has a main method, in the sources' order, how likely it is the one meant. */
    static final Map<String, Integer> ranks = new LinkedHashMap<>();

    public static void main(String[] arguments) throws IOException {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        List<JavaFileObject> sources = new ArrayList<>();
        for (int at = 1; at < arguments.length; at++) sources.add(new Source(Path.of(arguments[at])));
        StandardJavaFileManager files = compiler.getStandardFileManager(null, null, null);
        files.setLocation(StandardLocation.CLASS_PATH, List.of());
        Classes classes = new Classes(files);
        JavacTask task = (JavacTask) compiler.getTask(null, classes, null, OPTIONS, null, sources);
        task.addTaskListener(new TaskListener() {
            public void finished(TaskEvent event) {
                if (event.getKind() != TaskEvent.Kind.PARSE) return;
                String name = event.getSourceFile().getName();
                if (name.equals(arguments[1])) return;
                survey(event.getCompilationUnit(), name.equals(arguments[2]));
            }
        });
        if (!task.call()) System.exit(1);
        String main = mainClass();
        try (ZipOutputStream jar = new ZipOutputStream(new FileOutputStream(arguments[0]))) {
            jar.setLevel(0);
            for (String name : classes.made.keySet()) {
                jar.putNextEntry(new ZipEntry(name.replace('.', '/') + ".class"));
                classes.made.get(name).writeTo(jar);
            }
            jar.putNextEntry(new ZipEntry("main-class"));
            jar.write(main.getBytes("UTF-8"));
        }
    }

    static void survey(CompilationUnitTree unit, boolean isMainSource) {
        String prefix = unit.getPackageName() == null ? "" : unit.getPackageName() + ".";
        // A class there could stand in for one that the launcher uses before the clock starts.
        if (prefix.equals(OWN_PACKAGE + ".")) fail("the package " + OWN_PACKAGE + " is the judge's");
        survey(unit.getTypeDecls(), prefix, isMainSource ? 16 : 0, true);
    }

    static void survey(List<? extends Tree> members, String prefix, int outerRank, boolean isTop) {
        for (Tree member : members) {
            if (!(member instanceof ClassTree)) continue;
            ClassTree type = (ClassTree) member;
            String own = type.getSimpleName().toString();
            int rank = outerRank;
            if (isTop && type.getModifiers().getFlags().contains(Modifier.PUBLIC)) rank += 8;
            if (own.equals("Main")) rank += 4;
            if (own.equals("Solution")) rank += 2;
            for (Tree each : type.getMembers()) {
                if (each instanceof MethodTree && isMain((MethodTree) each)) {
                    ranks.put(prefix + own, rank + (isTop ? 1 : 0));
                }
            }
            survey(type.getMembers(), prefix + own + '$', outerRank, false);
        }
    }

    static boolean isMain(MethodTree method) {
        if (!method.getName().contentEquals("main")) return false;
        if (!"void".equals(String.valueOf(method.getReturnType()))) return false;
        List<? extends VariableTree> parameters = method.getParameters();
        if (parameters.isEmpty()) return HAS_INSTANCE_MAINS && !isPrivate(method);
        return parameters.size() == 1
            && parameters.get(0).getType().toString().matches("(java\\.lang\\.)?String(\\[]|\\.{3})")
            && (HAS_INSTANCE_MAINS || method.getModifiers().getFlags().contains(Modifier.STATIC));
    }

    static boolean isPrivate(MethodTree method) {
        return method.getModifiers().getFlags().contains(Modifier.PRIVATE);
    }

    static String mainClass() throws IOException {
        String wanted = Files.exists(ENTRY_POINT) ? Files.readString(ENTRY_POINT).strip() : "";
        String best = null;
        for (String name : ranks.keySet()) {
            if (("." + name).replace('$', '.').endsWith("." + wanted.replace('$', '.'))) return name;
            if (best == null || ranks.get(name) > ranks.get(best)) best = name;
        }
        if (best == null) fail("no class has the method public static void main(String[] args)");
        return best;
    }

    static void fail(String reason) {
        System.err.println("error: " + reason);
        System.exit(1);
    }

    static class Source extends SimpleJavaFileObject {
        final Path path;

        Source(Path path) {
            super(path.toUri(), Kind.SOURCE);
            this.path = path.normalize();
        }

        public String getName() {
            return path.toString();
        }

        public boolean isNameCompatible(String name, Kind kind) {
            return !name.endsWith("-info") || super.isNameCompatible(name, kind);
        }

        public CharSequence getCharContent(boolean ignoresErrors) throws IOException {
            return Files.readString(path);
        }
    }

    static class Classes extends ForwardingJavaFileManager<JavaFileManager> {
        final Map<String, ByteArrayOutputStream> made = new TreeMap<>();

        Classes(JavaFileManager files) {
            super(files);
        }

        public JavaFileObject getJavaFileForOutput(
                Location location, String name, JavaFileObject.Kind kind, FileObject source) {
            return new SimpleJavaFileObject(URI.create("memory:/class"), kind) {
                public OutputStream openOutputStream() {
                    made.put(name, new ByteArrayOutputStream());
                    return made.get(name);
                }
            };
        }
    }
}
