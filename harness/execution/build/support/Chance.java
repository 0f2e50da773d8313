package ojharness;

import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.UUID;

/** The copy of a generator calls these in place of the clock and of chance, so that all follows from HARNESS_SEED. */
public final class Chance {
    private static final long SEED = Long.parseLong(System.getenv().getOrDefault("HARNESS_SEED", "1"));
    /** Between two readings, so that a loop that waits for the clock ends. */
    private static final long TICK = 1_000_003;
    private static final SplittableRandom SEEDS = new SplittableRandom(SEED);
    private static final Local SHARED = new Local();
    private static long nanoseconds = SEED * 1_000_000_000L + SEEDS.nextInt(500_000_000);

    public static synchronized long seed() { return SEEDS.nextLong(); }
    public static synchronized long nanoTime() { return nanoseconds += TICK; }
    public static long currentTimeMillis() { return nanoTime() / 1_000_000; }
    public static Clock clock() { return Clock.fixed(Instant.ofEpochSecond(0, nanoTime()), ZoneOffset.UTC); }
    public static double random() { return SHARED.nextDouble(); }
    public static void shuffle(List<?> list) { Collections.shuffle(list, SHARED); }
    public static void shuffle(List<?> list, Random source) { Collections.shuffle(list, source); }
    public static UUID randomUUID() { return new UUID(seed() & ~0xF000L | 0x4000L, seed() >>> 2 | Long.MIN_VALUE); }

    public static SecureRandom getInstanceStrong() throws NoSuchAlgorithmException {
        SecureRandom source = SecureRandom.getInstance("SHA1PRNG");
        source.setSeed(seed() | 1); // before its first draw, a seed replaces the system's entropy
        return source;
    }

    public static SecureRandom secure() {
        try {
            return getInstanceStrong();
        } catch (NoSuchAlgorithmException missing) {
            throw new IllegalStateException(missing);
        }
    }

    /** For ThreadLocalRandom, which takes no seed. Before Java 17, Random lacks these methods. */
    @SuppressWarnings("serial")
    public static final class Local extends Random {
        private final SplittableRandom ranges = new SplittableRandom(seed());

        private Local() { super(seed()); }
        public static Local current() { return SHARED; }
        public int nextInt(int from, int below) { return ranges.nextInt(from, below); }
        public long nextLong(long below) { return ranges.nextLong(below); }
        public long nextLong(long from, long below) { return ranges.nextLong(from, below); }
        public double nextDouble(double below) { return ranges.nextDouble(below); }
        public double nextDouble(double from, double below) { return ranges.nextDouble(from, below); }
    }
}
