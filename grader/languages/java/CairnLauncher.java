package cairn.launcher;

import java.io.*;
import java.lang.reflect.*;
import java.util.zip.ZipFile;

/** Tells the judge that the JVM has started, runs the solution, and reports what it throws. */
public class CairnLauncher implements Thread.UncaughtExceptionHandler {
    public static void main(String[] arguments) throws Throwable {
        String name;
        try (ZipFile jar = new ZipFile(System.getProperty("java.class.path"))) {
            name = new String(jar.getInputStream(jar.getEntry("main-class")).readAllBytes(), "UTF-8");
        }
        Thread.setDefaultUncaughtExceptionHandler(new CairnLauncher());
        // No code of the solution's may run before this.
        try (OutputStream ready = new FileOutputStream("/dev/fd/$READY_FD");
                InputStream go = new FileInputStream("/dev/fd/$GO_FD")) {
            ready.write(1);
            go.read();
        }
        try {
            start(Class.forName(name), arguments);
        } catch (InvocationTargetException wrapper) {
            throw wrapper.getCause();
        }
    }

    static void start(Class<?> type, String[] arguments) throws ReflectiveOperationException {
        Method main;
        try {
            main = type.getDeclaredMethod("main", String[].class);
        } catch (NoSuchMethodException absent) {
            main = type.getDeclaredMethod("main");
        }
        main.setAccessible(true);
        Object instance = null;
        if (!Modifier.isStatic(main.getModifiers())) {
            Constructor<?> constructor = type.getDeclaredConstructor();
            constructor.setAccessible(true);
            instance = constructor.newInstance();
        }
        main.invoke(instance, main.getParameterCount() == 0 ? new Object[0] : new Object[] {arguments});
    }

    /** Ends the run, in whichever thread: solutions often do all their work in a second one. */
    public void uncaughtException(Thread thread, Throwable error) {
        try (PrintStream report = new PrintStream(new FileOutputStream("/dev/fd/$REPORT_FD"))) {
            hideOwnFrames(error);
            System.err.print("Exception in thread \"" + thread.getName() + "\" ");
            error.printStackTrace();
            if (error instanceof ExceptionInInitializerError && error.getCause() != null) {
                error = error.getCause();
            }
            // The judge takes the first name that it knows.
            for (Class<?> type = error.getClass(); type != null; type = type.getSuperclass()) {
                report.println("main " + type.getSimpleName() + " " + lineOf(error));
            }
        } catch (IOException unreported) {
            error.printStackTrace();
        } finally {
            System.out.flush();
            Runtime.getRuntime().halt(1);
        }
    }

    static void hideOwnFrames(Throwable error) {
        StackTraceElement[] frames = error.getStackTrace();
        int count = frames.length;
        while (count > 0 && frames[count - 1].getClassName().matches("cairn\\.launcher\\..*|.*\\.reflect\\..*")) {
            count--;
        }
        error.setStackTrace(java.util.Arrays.copyOf(frames, count));
    }

    static int lineOf(Throwable error) {
        for (StackTraceElement frame : error.getStackTrace()) {
            if ("solution.java".equals(frame.getFileName())) return Math.max(0, frame.getLineNumber());
        }
        return 0;
    }
}
