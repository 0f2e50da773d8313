
/** Put at the end of a program whose edits are behind a switch. It works as switch.c does. */
final class OjSwitch {
    static final long word = java.lang.Long.parseLong(java.lang.System.getenv("HARNESS_SEED"));
    static final long oj_edit = word / 10000;
    static final boolean[] reached = new boolean[{lines}];
    static long steps = word % 10000 * {steps};

    static boolean oj_in(int line, int first, int last) {
        if (--steps < 0) java.lang.System.exit({stopped});
        if (oj_edit == 0 && (!reached[line] || steps % {sampled} == 0)) {
            reached[line] = true;
            java.lang.System.err.print("@" + line + "\n");
        }
        return first <= oj_edit && oj_edit <= last;
    }
}
