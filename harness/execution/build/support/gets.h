/* C11 and C++14 dropped gets. This one also drops the "\r" of a line end, as it did on Windows judges. */
#include <stdio.h>

static inline char *old_judge_gets(char *line) {
    char *end = line;
    int letter;
    while ((letter = getchar()) != EOF && letter != '\n') *end++ = (char)letter;
    if (letter == EOF && end == line) return NULL;
    if (end > line && end[-1] == '\r') end--;
    *end = 0;
    return line;
}
#define gets old_judge_gets
