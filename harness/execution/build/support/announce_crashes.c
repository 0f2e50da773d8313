/* Linked into a special build, as C or as C++. A handler needs room on the stack, so a SIGSEGV that is not announced
   means that the stack ran out, which may be the fault of this build's larger frames. */
#include <signal.h>
#include <unistd.h>

static void announce(int number) {
    static const char words[] = "\nSegmentation fault\n";
    ssize_t written = write(2, words, sizeof words - 1);
    (void)written;
    signal(number, SIG_DFL);
    raise(number);
}

__attribute__((constructor(101))) static void listen_for_crashes(void) { signal(SIGSEGV, announce); }
