/* Linked beside the objects of a C or C++ program, to run it on many cases. ../exchange.py has the protocol.

   It takes over before the program's first constructor, and marks that point. Each case goes on from the mark just as
   a new process would: constructors, main, exit handlers, with real files for its streams. The case runs either in a
   forked child, or in place, and then all writable memory is put back as it was at the mark. That covers the C and
   C++ libraries too, whose state is only memory.

   Putting back is cheap because a page that was never touched cannot be touched without a page fault. So after a case
   with no faults, only the pages that are already known can have changed, and no new mapping is in use.

   It makes system calls by number, since a program may have a `read` or a `kill` of its own. */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <malloc.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <time.h>
#include <ucontext.h>
#include <unistd.h>

enum { STREAMS = 100, EXCHANGE = 103, GO, DONE, NO_RESULT = -1 };
enum { MOST_SPANS = 4096, MOST_WORDS = 1024, CHUNK = 1 << 16 };
enum { MOST_SAVED = 4 << 20 }; /* copying more for each case is slower than a fork */
enum { READY_HEAP = 8 << 20 }; /* so that small cases need not grow the heap, which costs faults */
enum { WARM_CASES = 64 };      /* clearing a page so often costs about what a few faults do */
enum { ALWAYS_WARM = 1 << 16 }; /* so few bytes are cleared in a microsecond */

struct header { int32_t done, count, width, most_output, most_kilobytes, started, words[]; };
struct spans { size_t count; struct span { char *start, *end; } all[MOST_SPANS]; };

/* In a shared mapping, which is how it escapes being put back. */
static struct state {
    volatile struct header *header;
    size_t middle, page, used;
    long pid, faults, cases, heap_end;
    clock_t cpu_at_start;
    int forks, status, argc;
    ucontext_t mark, server;
    struct spans saved; /* copied back after each case */
    struct spans blank; /* all zeros at the mark */
    struct spans warm;  /* the blank pages that cases have touched */
    struct spans gaps;  /* not mapped at the mark */
    char *argv[MOST_WORDS], *variables[MOST_WORDS], **first_variables, seed[64], arguments[CHUNK];
    char scratch[CHUNK] __attribute__((aligned(8))), stack[CHUNK], copy[MOST_SAVED];
} *self;

static void give_up(const char *reason) {
    syscall(SYS_write, DONE, reason, strlen(reason));
    syscall(SYS_exit_group, 1);
}

static void add(struct spans *spans, char *start, char *end) {
    if (spans->count && spans->all[spans->count - 1].end == start) spans->all[spans->count - 1].end = end;
    else if (spans->count < MOST_SPANS) spans->all[spans->count++] = (struct span){start, end};
}

#define EACH(span, spans) for (struct span *span = (spans).all; span < (spans).all + (spans).count; span++)
#define SIZE(span) ((size_t)((span)->end - (span)->start))

/* Memory */

static void add_touched(struct spans *touched, char *start, char *end) {
    for (; start < end; start += CHUNK * self->page) {
        size_t pages = (end - start) / self->page < CHUNK ? (end - start) / self->page : CHUNK;
        if (syscall(SYS_mincore, start, pages * self->page, self->scratch)) give_up("it unmapped its own memory");
        for (size_t at = 0; at < pages; at++) {
            static const char none[32];
            while (at + sizeof none < pages && !memcmp(self->scratch + at, none, sizeof none)) at += sizeof none;
            if (self->scratch[at] & 1) add(touched, start + at * self->page, start + (at + 1) * self->page);
        }
    }
}

static void sort_mapping(char *start, char *end, int has_file) {
    self->warm.count = 0;
    if (has_file) add(&self->warm, start, end);
    else add_touched(&self->warm, start, end);
    EACH(span, self->warm) {
        if (start < span->start) add(&self->blank, start, span->start);
        add(&self->saved, span->start, span->end);
        start = span->end;
    }
    if (start < end) add(&self->blank, start, end);
    self->warm.count = 0;
}

static void save_memory(void) {
    char *line = self->arguments, *last_end = NULL, *copy = self->copy;
    long maps = syscall(SYS_openat, AT_FDCWD, "/proc/self/maps", O_RDONLY), size = 0, more;
    while ((more = syscall(SYS_read, maps, line + size, CHUNK - 1 - size)) > 0) size += more;
    if (more < 0 || size == CHUNK - 1) give_up("its memory cannot be listed");
    for (; *line; line = strchr(line, '\n') + 1) { /* start-end rights offset device inode name */
        char *start = (char *)strtoul(line, &line, 16), *end = (char *)strtoul(line + 1, &line, 16);
        int is_own = line[2] == 'w' && line[4] == 'p';
        for (int field = 0; field < 3; field++) line = strchr(line + 1, ' ');
        if ((intptr_t)start < 0) break; /* the kernel's page on x86 */
        if (last_end && last_end < start) add(&self->gaps, last_end, start);
        if (is_own) sort_mapping(start, end, line[1] != '0');
        last_end = end;
    }
    EACH(span, self->saved) {
        if (SIZE(span) > (size_t)(self->copy + MOST_SAVED - copy)) give_up("its initialised globals are too large");
        copy = (char *)memcpy(copy, span->start, SIZE(span)) + SIZE(span);
    }
    self->heap_end = syscall(SYS_brk, 0L);
}

static long count_faults(void) {
    struct rusage usage;
    syscall(SYS_getrusage, RUSAGE_SELF, &usage);
    self->cpu_at_start = (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1000000;
    self->cpu_at_start += usage.ru_utime.tv_usec + usage.ru_stime.tv_usec;
    return usage.ru_minflt + usage.ru_majflt;
}

static void restore_memory(void) {
    char *copy = self->copy;
    int has_faulted = count_faults() != self->faults;
    EACH(span, self->saved) {
        memcpy(span->start, copy, SIZE(span));
        copy += SIZE(span);
    }
    if (has_faulted) {
        if (syscall(SYS_wait4, -1, NULL, WNOHANG, NULL) >= 0) give_up("it starts processes");
        syscall(SYS_brk, self->heap_end);
        EACH(span, self->gaps) syscall(SYS_munmap, span->start, SIZE(span));
        self->warm.count = 0;
        EACH(span, self->blank) add_touched(&self->warm, span->start, span->end);
    }
    /* Now and then all is handed back, or one large case would slow every later one. */
    if (++self->cases % WARM_CASES == 0 || self->warm.count == MOST_SPANS) {
        size_t bytes = 0;
        EACH(span, self->warm) bytes += SIZE(span);
        if (bytes > ALWAYS_WARM) {
            EACH(span, self->blank) syscall(SYS_madvise, span->start, SIZE(span), MADV_DONTNEED);
            self->warm.count = 0;
        }
    }
    EACH(span, self->warm) memset(span->start, 0, SIZE(span));
    if (has_faulted) self->faults = count_faults();
}

/* A case */

static char *text(int number, size_t *size) {
    struct header *header = (struct header *)self->header;
    int32_t *bounds = header->words + 3 * header->count, *own = bounds + header->done * header->width + number;
    *size = own[1] - own[0];
    return (char *)(bounds + header->count * header->width + 1) + own[0];
}

static void copy_text(int number, char *target, size_t room) {
    size_t size;
    char *start = text(number, &size);
    if (size >= room) give_up("its arguments are too long");
    ((char *)memcpy(target, start, size))[size] = 0;
}

static void fill_file(long file, int number) {
    size_t size;
    char *start = text(number, &size);
    if (syscall(SYS_pwrite64, file, start, size, 0L) != (long)size || syscall(SYS_ftruncate, file, size))
        give_up("its input cannot be written");
}

static void prepare_case(void) {
    size_t size, count = 0;
    if (syscall(436 /* close_range, from Linux 5.9 */, 3, STREAMS - 1, 0))
        for (int file = 3; file < STREAMS; file++) syscall(SYS_close, file);
    for (int stream = 0; stream < 3; stream++) syscall(SYS_dup3, STREAMS + stream, stream, 0);
    fill_file(0, 0);
    syscall(SYS_lseek, 0, 0L, SEEK_SET);
    for (int number = 3; number < self->header->width; number += 2) {
        copy_text(number, self->arguments, CHUNK);
        long file = syscall(SYS_openat, AT_FDCWD, self->arguments, O_WRONLY | O_CREAT, 0644);
        fill_file(file, number + 1);
        syscall(SYS_close, file);
    }
    copy_text(1, self->arguments, CHUNK);
    text(1, &size);
    self->argc = 1;
    for (char *word = self->arguments; word < self->arguments + size; word += strlen(word) + 1) {
        if (self->argc == MOST_WORDS - 1) give_up("its arguments are too many");
        self->argv[self->argc++] = word;
    }
    self->argv[self->argc] = NULL;
    char *seed = self->seed + sizeof "HARNESS_SEED";
    copy_text(2, seed, 32);
    if (*seed) self->variables[count++] = self->seed;
    for (char **each = self->first_variables; *each && count < MOST_WORDS - 1; each++) self->variables[count++] = *each;
    self->variables[count] = NULL;
}

static void record_case(int status) {
    volatile int32_t *result = self->header->words + 3 * self->header->done;
    for (int stream = 1; stream < 3; stream++) {
        char *target = (char *)self->header + self->middle + self->used;
        long size = syscall(SYS_pread64, STREAMS + stream, target, (long)self->header->most_output + 1, 0L);
        if (size < 0 || size > self->header->most_output) status = NO_RESULT;
        else self->used += size;
        result[stream] = self->used;
        if (size) {
            syscall(SYS_ftruncate, STREAMS + stream, 0L);
            syscall(SYS_lseek, STREAMS + stream, 0L, SEEK_SET);
        }
    }
    result[0] = status;
    self->header->done++;
}

/* Returns in the child with 0. */
static int fork_case(void) {
    struct rusage usage;
    int status;
    long child = fork();
    if (child == 0) return syscall(SYS_setpgid, 0L, 0L), 0;
    if (child < 0 || syscall(SYS_wait4, child, &status, 0, &usage) < 0) give_up("it cannot be forked");
    syscall(SYS_kill, -child, SIGKILL);
    while (syscall(SYS_wait4, -1, NULL, 0, NULL) > 0) continue; /* or they could write into the next case */
    int ended_well = WIFEXITED(status) && usage.ru_maxrss <= self->header->most_kilobytes;
    record_case(ended_well ? WEXITSTATUS(status) : NO_RESULT);
    return 1;
}

/* Returns when a case is ready to run. */
static void await_case(void) {
    char byte;
    while (!self->header->started || self->header->done >= self->header->count || self->used >= self->middle / 2) {
        if (self->header->started) syscall(SYS_write, DONE, ".", 1L);
        if (syscall(SYS_read, GO, &byte, 1L) != 1) syscall(SYS_exit_group, 0);
        self->header->started = 1;
        self->used = 0;
    }
    prepare_case();
}

/* On a stack of its own, since the program's is put back too. */
static void serve_in_place(void) {
    save_memory();
    for (;;) {
        await_case();
        swapcontext(&self->server, &self->mark);
        record_case(self->status & 255);
        restore_memory();
    }
}

/* Returns once for each case. */
static void mark_in_place(void) {
    mallopt(M_TOP_PAD, READY_HEAP);
    mallopt(M_TRIM_THRESHOLD, INT_MAX);
    void *volatile blocks[2] = {malloc(100000), malloc(100000)}; /* more than the heap has, and too small for mmap */
    free(blocks[1]);
    free(blocks[0]);
    getcontext(&self->server);
    self->server.uc_stack = (stack_t){.ss_sp = self->stack, .ss_size = CHUNK};
    makecontext(&self->server, serve_in_place, 0);
    swapcontext(&self->mark, &self->server); /* a context also holds the signal mask and the rounding mode */
}

/* The way into the program, and the ways out */

extern void *_ZNSt6locale7classicEv(void) __attribute__((weak)); /* std::locale::classic */

static void take_over(int argc, char **argv, char **variables) {
    long size = syscall(SYS_lseek, EXCHANGE, 0L, SEEK_END);
    int rights = PROT_READ | PROT_WRITE;
    self = (struct state *)syscall(SYS_mmap, NULL, sizeof *self, rights, MAP_SHARED | MAP_ANONYMOUS, -1, 0L);
    self->header = (struct header *)syscall(SYS_mmap, NULL, size, rights, MAP_SHARED, EXCHANGE, 0L);
    self->middle = size / 2;
    self->page = getpagesize();
    self->pid = syscall(SYS_getpid);
    self->forks = !strcmp(argv[argc - 1], "fork");
    self->argv[0] = argv[0];
    self->first_variables = variables;
    strcpy(self->seed, "HARNESS_SEED=");
    environ = self->variables;
    if (_ZNSt6locale7classicEv) _ZNSt6locale7classicEv(); /* most of the cost of setting up iostreams */
    if (self->forks) {
        syscall(SYS_prctl, PR_SET_CHILD_SUBREAPER, 1L, 0L, 0L, 0L);
        do await_case();
        while (fork_case());
    } else {
        mark_in_place();
    }
    errno = 0;
}
__attribute__((used, section(".init_array.00001"))) static void (*first)(int, char **, char **) = take_over;

int __real_main(int, char **, char **);
int __wrap_main(void) { return __real_main(self->argc, self->argv, environ); }

static int is_in_place(void) { return self && !self->forks && syscall(SYS_getpid) == self->pid; }

void __wrap__exit(int status) {
    if (!is_in_place()) syscall(SYS_exit_group, status);
    self->status = status;
    setcontext(&self->server);
}
void __wrap__Exit(int status) { __wrap__exit(status); }

static void after_all(int status, void *unused) {
    (void)unused;
    fcloseall(); /* what exit does next: in glibc it flushes every stream */
    __wrap__exit(status);
}

/* Destructors run from the last exit handler, so a handler that one of them adds comes after everything. */
__attribute__((destructor)) static void ask_to_be_last(void) {
    if (self && !self->forks) on_exit(after_all, NULL);
}

/* Counts from the start of the case. It is weak and linked last, so a generator's pinned clock wins. */
__attribute__((weak)) clock_t clock(void) {
    struct timespec now;
    syscall(SYS_clock_gettime, CLOCK_PROCESS_CPUTIME_ID, &now);
    return now.tv_sec * 1000000 + now.tv_nsec / 1000 - self->cpu_at_start;
}
