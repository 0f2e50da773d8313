/* Linked into a generator, as C or as C++: the clock, the process id and the system's entropy all follow from
   HARNESS_SEED. Each stand-in is weak, so a generator may use the same name for something of its own. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <dlfcn.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

/* By symbol, since the headers' declarations differ from one system to the next. */
#define QUOTED(text) #text
#define EXPANDED(text) QUOTED(text)
#define STAND_IN(type, name, parameters) \
    type harness_##name parameters __asm__(EXPANDED(__USER_LABEL_PREFIX__) #name); \
    __attribute__((weak)) type harness_##name parameters

#define SECOND 1000000000LL
#define TICK 1000003 /* between two readings, so that a loop that waits for the clock ends */
#define LARGEST_PID (1 << 22) /* a false id above it cannot send a signal astray */
#define MOST_STARTING_CPU 20000000

static uint64_t state;
static int64_t started, started_cpu, elapsed;
static int false_pid;

static uint64_t next_bits(void) {
    uint64_t bits = state += 0x9E3779B97F4A7C15ULL;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9ULL;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBULL;
    return bits ^ bits >> 31;
}

/* Before the generator's globals, which are often seeded as they are made. */
__attribute__((constructor(101))) static void begin(void) {
    const char *seed = getenv("HARNESS_SEED");
    state = seed ? strtoul(seed, NULL, 10) : 1;
    started = (int64_t)state * SECOND;
    started += next_bits() % (SECOND / 2);
    started_cpu = next_bits() % MOST_STARTING_CPU;
    false_pid = LARGEST_PID + 1 + next_bits() % (1 << 30);
    if (getenv("HARNESS_SEEDS_RAND")) ((void (*)(unsigned))dlsym(RTLD_NEXT, "srand"))((unsigned)next_bits());
}

static int64_t now(void) { return started + (elapsed += TICK); }
static int64_t cpu_now(void) { return started_cpu + (elapsed += TICK); }

static void fill(void *bytes, size_t size) {
    size_t at;
    for (at = 0; at < size; at++) ((unsigned char *)bytes)[at] = (unsigned char)next_bits();
}

STAND_IN(time_t, time, (time_t *copy)) {
    time_t seconds = now() / SECOND;
    if (copy) *copy = seconds;
    return seconds;
}

STAND_IN(int, clock_gettime, (clockid_t kind, struct timespec *reading)) {
    int64_t moment = kind == CLOCK_PROCESS_CPUTIME_ID || kind == CLOCK_THREAD_CPUTIME_ID ? cpu_now() : now();
    reading->tv_sec = moment / SECOND;
    reading->tv_nsec = moment % SECOND;
    return 0;
}

STAND_IN(int, gettimeofday, (struct timeval *reading, void *zone)) {
    int64_t moment = now();
    reading->tv_sec = moment / SECOND;
    reading->tv_usec = moment % SECOND / 1000;
    (void)zone;
    return 0;
}

struct old_reading { time_t seconds; unsigned short milliseconds; };
STAND_IN(int, ftime, (struct old_reading *reading)) {
    int64_t moment = now();
    reading->seconds = moment / SECOND;
    reading->milliseconds = moment % SECOND / 1000000;
    return 0;
}

STAND_IN(int, timespec_get, (struct timespec *reading, int base)) {
    harness_clock_gettime(CLOCK_REALTIME, reading);
    return base;
}

STAND_IN(clock_t, clock, (void)) { return cpu_now() / (SECOND / CLOCKS_PER_SEC); }
STAND_IN(int, getpid, (void)) { return false_pid; }

STAND_IN(unsigned, sleep, (unsigned seconds)) { return elapsed += seconds * SECOND, 0; }
STAND_IN(int, usleep, (unsigned microseconds)) { return elapsed += microseconds * 1000LL, 0; }
STAND_IN(int, nanosleep, (const struct timespec *span, void *left)) {
    (void)left;
    return elapsed += span->tv_sec * SECOND + span->tv_nsec, 0;
}

STAND_IN(int, getentropy, (void *bytes, size_t size)) { return fill(bytes, size), 0; }
STAND_IN(ssize_t, getrandom, (void *bytes, size_t size, unsigned flags)) { return (void)flags, fill(bytes, size), size; }
STAND_IN(uint32_t, arc4random, (void)) { return (uint32_t)next_bits(); }

/* std::random_device of libstdc++ and of libc++, which may ask the processor; then libc++'s clocks. */
STAND_IN(unsigned, _ZNSt13random_device9_M_getvalEv, (void)) { return (unsigned)next_bits(); }
STAND_IN(unsigned, _ZNSt3__113random_deviceclEv, (void)) { return (unsigned)next_bits(); }
STAND_IN(int64_t, _ZNSt3__16chrono12steady_clock3nowEv, (void)) { return now(); }
STAND_IN(int64_t, _ZNSt3__16chrono12system_clock3nowEv, (void)) { return now() / 1000; }

static int is_entropy(const char *path) { return !strcmp(path, "/dev/urandom") || !strcmp(path, "/dev/random"); }

/* A pipe that a child keeps full until nobody reads it. */
static int open_entropy(void) {
    char block[4096];
    int ends[2];
    uint64_t own_state = next_bits();
    if (pipe(ends)) return -1;
    if (fork() == 0) {
        close(ends[0]);
        state = own_state;
        do fill(block, sizeof block);
        while (write(ends[1], block, sizeof block) > 0);
        _exit(0);
    }
    close(ends[1]);
    return ends[0];
}

static FILE *open_stream(const char *real, const char *path, const char *mode) {
    if (is_entropy(path)) return fdopen(open_entropy(), "r");
    return ((FILE *(*)(const char *, const char *))dlsym(RTLD_NEXT, real))(path, mode);
}

STAND_IN(FILE *, fopen, (const char *path, const char *mode)) { return open_stream("fopen", path, mode); }
STAND_IN(FILE *, fopen64, (const char *path, const char *mode)) { return open_stream("fopen64", path, mode); }

STAND_IN(int, open, (const char *path, int flags, ...)) {
    va_list rest;
    int mode;
    va_start(rest, flags);
    mode = flags & O_CREAT ? va_arg(rest, int) : 0;
    va_end(rest);
    return is_entropy(path) ? open_entropy() : openat(AT_FDCWD, path, flags, mode);
}
