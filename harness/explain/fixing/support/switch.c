/* Put at the top of a program whose edits are behind a switch. It includes nothing and takes no common name, so that
   it cannot clash with the program. HARNESS_SEED holds the edit, times 10000, plus the milliseconds allowed. */
#define OJ_QUOTED(text) #text
#define OJ_SYMBOL(prefix, name) OJ_QUOTED(prefix) name
extern char *oj_getenv(const char *) __asm__(OJ_SYMBOL(__USER_LABEL_PREFIX__, "getenv"));
extern long oj_atol(const char *) __asm__(OJ_SYMBOL(__USER_LABEL_PREFIX__, "atol"));
extern int oj_dprintf(int, const char *, ...) __asm__(OJ_SYMBOL(__USER_LABEL_PREFIX__, "dprintf"));
extern void oj_exit(int) __asm__(OJ_SYMBOL(__USER_LABEL_PREFIX__, "_exit"));
static long oj_edit = -1, oj_steps;
static char oj_reached[{lines}];
static int oj_in(int line, int first, int last) {
    if (oj_edit < 0) {
        long word = oj_atol(oj_getenv("HARNESS_SEED"));
        oj_edit = word / 10000, oj_steps = word % 10000 * {steps};
    }
    if (--oj_steps < 0) oj_exit({stopped});
    if (!oj_edit && (!oj_reached[line] || oj_steps % {sampled} == 0)) oj_reached[line] = 1, oj_dprintf(2, "@%d\n", line);
    return first <= oj_edit && oj_edit <= last;
}
