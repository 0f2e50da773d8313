package ojharness;

import java.io.*;
import java.lang.reflect.*;
import java.nio.*;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;

/**
 * Runs a program on many cases in one JVM: `java ojharness.Resident CLASSES MAIN`. ../exchange.py has the protocol.
 *
 * Each case has a class loader of its own, so static fields start afresh, and a new thread. The classes are loaded with
 * a few of their references turned to this class, which has members of the same names: System.exit, System.getenv and
 * FileDescriptor.in, out and err. That needs no security manager, which newer JVMs lack.
 */
public final class Resident {
    private static final int STREAMS = 100, EXCHANGE = 103, GO = 104, DONE = 105, NO_RESULT = -1;
    private static final int CASES_DONE = 0, COUNT = 1, WIDTH = 2, MOST_OUTPUT = 3, STARTED = 5, RESULTS = 6;
    private static final Set<String> TURNED = Set.of("java/lang/System.exit", "java/lang/System.getenv",
        "java/io/FileDescriptor.in", "java/io/FileDescriptor.out", "java/io/FileDescriptor.err");

    public static FileDescriptor in, out, err;
    private static final RandomAccessFile[] OWN = new RandomAccessFile[3], LENT = new RandomAccessFile[3];
    private static final Map<String, byte[]> CLASSES = new HashMap<>();
    private static ByteBuffer memory;
    private static IntBuffer words;
    private static String seed;
    private static int used, status;
    /** The lengths of stdout and stderr when the case ended; null until it has. */
    private static long[] printed;

    /** Unwinds a thread that called exit. What the program prints meanwhile, as in a finally block, is cut off. */
    private static final class Exit extends Error {
        Exit() { super(null, null, false, false); }
    }

    public static void exit(int code) {
        end(code & 255);
        throw new Exit();
    }

    public static String getenv(String name) { return getenv().get(name); }

    public static Map<String, String> getenv() {
        Map<String, String> variables = new HashMap<>(System.getenv());
        if (!seed.isEmpty()) variables.put("HARNESS_SEED", seed);
        return variables;
    }

    private static synchronized void end(int code) {
        if (printed != null) return;
        try {
            printed = new long[] {0, OWN[1].length(), OWN[2].length()};
            status = code;
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }

    private static final ThreadGroup THREADS = new ThreadGroup("main") {
        @Override public void uncaughtException(Thread thread, Throwable error) { end(NO_RESULT); }
    };

    private static final class Loader extends ClassLoader {
        Loader() { super(Resident.class.getClassLoader()); }

        @Override protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            byte[] code = CLASSES.get(name);
            if (code == null) return super.loadClass(name, resolve);
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : defineClass(name, code, 0, code.length);
        }
    }

    /** Adds this class to the constant pool, and makes it the owner of the TURNED members. See the JVM's spec, 4.4. */
    private static byte[] turned(byte[] code) throws IOException {
        ByteBuffer pool = ByteBuffer.wrap(code);
        int count = pool.getChar(8), end = 10;
        int[] at = new int[count];
        for (int entry = 1; entry < count; entry++) {
            int tag = code[at[entry] = end];
            if (tag == 1) end += 3 + pool.getChar(end + 1);
            else if (tag == 5 || tag == 6) { end += 9; entry++; }
            else if (tag == 15) end += 4;
            else end += tag == 7 || tag == 8 || tag == 16 || tag >= 19 ? 3 : 5;
        }
        for (int start : at) {
            if (start == 0 || code[start] != 9 && code[start] != 10) continue;
            String member = nameAt(pool, at, start + 1) + "." + nameAt(pool, at, start + 3);
            if (TURNED.contains(member)) pool.putChar(start + 1, (char) (count + 1));
        }
        pool.putChar(8, (char) (count + 2));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream result = new DataOutputStream(bytes);
        result.write(code, 0, end);
        result.writeByte(1);
        result.writeUTF("ojharness/Resident");
        result.writeByte(7);
        result.writeChar(count);
        result.write(code, end, code.length - end);
        return bytes.toByteArray();
    }

    /** Of the class, or the name and type, whose index lies there. */
    private static String nameAt(ByteBuffer pool, int[] at, int place) {
        int text = at[pool.getChar(at[pool.getChar(place)] + 1)];
        return new String(pool.array(), text + 3, pool.getChar(text + 1), StandardCharsets.ISO_8859_1);
    }

    private static String path(int descriptor) { return "/proc/self/fd/" + descriptor; }

    private static byte[] text(int number) {
        int count = words.get(COUNT), width = words.get(WIDTH), bounds = RESULTS + 3 * count;
        int own = bounds + words.get(CASES_DONE) * width + number;
        byte[] text = new byte[words.get(own + 1) - words.get(own)];
        memory.position(4 * (bounds + count * width + 1) + words.get(own)).get(text);
        return text;
    }

    private static String string(int number) { return new String(text(number), StandardCharsets.UTF_8); }

    private static void fill(RandomAccessFile file, byte[] content) throws IOException {
        file.seek(0);
        file.write(content);
        file.setLength(content.length);
    }

    private static void prepareCase() throws IOException {
        fill(OWN[0], text(0));
        for (int number = 3; number < words.get(WIDTH); number += 2) {
            try (RandomAccessFile file = new RandomAccessFile(string(number), "rw")) {
                fill(file, text(number + 1));
            }
        }
        seed = string(2);
        // Opened anew, since a program may close them, and a descriptor remembers every stream that was made on it.
        for (int stream = 0; stream < 3; stream++) LENT[stream] = new RandomAccessFile(path(STREAMS + stream), "rw");
        System.setIn(new BufferedInputStream(new FileInputStream(in = LENT[0].getFD())));
        System.setOut(new PrintStream(new BufferedOutputStream(new FileOutputStream(out = LENT[1].getFD())), true));
        System.setErr(new PrintStream(new BufferedOutputStream(new FileOutputStream(err = LENT[2].getFD())), true));
        printed = null;
    }

    /** False if it has left threads running. */
    private static boolean runCase(String mainClass) throws Exception {
        String[] given = string(1).split("\0", -1), arguments = Arrays.copyOf(given, given.length - 1);
        Loader loader = new Loader();
        Method main = loader.loadClass(mainClass).getMethod("main", String[].class);
        main.setAccessible(true);
        Thread first = new Thread(THREADS, () -> {
            try {
                main.invoke(null, (Object) arguments);
            } catch (ReflectiveOperationException error) {
                end(NO_RESULT);
            }
        }, "main");
        first.setContextClassLoader(loader);
        first.start();
        first.join();
        for (Thread[] next = new Thread[1]; THREADS.enumerate(next) > 0; next[0].join()) {
            if (next[0].isDaemon()) return false;
        }
        end(0);
        return true;
    }

    private static void recordCase() throws IOException {
        int result = RESULTS + 3 * words.get(CASES_DONE);
        for (RandomAccessFile file : LENT) file.close();
        for (int stream = 1; stream < 3; stream++) {
            if (printed[stream] > words.get(MOST_OUTPUT)) {
                status = NO_RESULT;
            } else if (printed[stream] > 0) {
                byte[] output = new byte[(int) printed[stream]];
                OWN[stream].seek(0);
                OWN[stream].readFully(output);
                memory.position(memory.capacity() / 2 + used).put(output);
                used += output.length;
            }
            OWN[stream].setLength(0);
            words.put(result + stream, used);
        }
        words.put(result, status).put(CASES_DONE, words.get(CASES_DONE) + 1);
    }

    private static void readClasses(File folder, String prefix) throws IOException {
        for (File file : folder.listFiles()) {
            String name = prefix + file.getName();
            if (file.isDirectory()) readClasses(file, name + ".");
            else if (name.endsWith(".class"))
                CLASSES.put(name.substring(0, name.lastIndexOf('.')), turned(Files.readAllBytes(file.toPath())));
        }
    }

    public static void main(String[] given) throws Exception {
        readClasses(new File(given[0]), "");
        if (!Modifier.isStatic(new Loader().loadClass(given[1]).getMethod("main", String[].class).getModifiers()))
            throw new IllegalStateException("its main method is not static");
        for (int stream = 0; stream < 3; stream++) OWN[stream] = new RandomAccessFile(path(STREAMS + stream), "rw");
        try (FileChannel exchange = new RandomAccessFile(path(EXCHANGE), "rw").getChannel()) {
            memory = exchange.map(FileChannel.MapMode.READ_WRITE, 0, exchange.size()).order(ByteOrder.nativeOrder());
        }
        words = memory.asIntBuffer();
        InputStream go = new FileInputStream(path(GO));
        OutputStream done = new FileOutputStream(path(DONE));
        Locale locale = Locale.getDefault();
        Properties properties = System.getProperties();
        for (int stream = 1; stream < 3; stream++) OWN[stream].setLength(0); // the JVM's own warnings
        while (go.read() >= 0) {
            words.put(STARTED, 1);
            for (used = 0; words.get(CASES_DONE) < words.get(COUNT) && used < memory.capacity() / 4; recordCase()) {
                Locale.setDefault(locale);
                System.setProperties((Properties) properties.clone());
                prepareCase();
                if (runCase(given[1])) continue;
                done.write("it leaves threads running".getBytes());
                Runtime.getRuntime().halt(1);
            }
            done.write('.');
        }
    }
}
