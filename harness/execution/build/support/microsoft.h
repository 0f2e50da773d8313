/* What judge solutions use of Visual C++ and MinGW. NEED_name asks for a name that a program may also define itself. */
#pragma once
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define _I64_MAX 9223372036854775807LL
#define _I64_MIN (-_I64_MAX - 1)
#define __max(a, b) ((a) > (b) ? (a) : (b))
#define __min(a, b) ((a) < (b) ? (a) : (b))
#define _stricmp strcasecmp
#define _getch getchar
#define _getche getchar
#define printf_s printf
#define sprintf_s snprintf

/* scanf_s takes a size after each %s, %c and %[. Drop those sizes and hand the rest to scanf. */
static inline int microsoft_scan(const char *text, const char *format, ...) {
    void *to[16] = {0};
    int count = 0;
    const char *at = format;
    va_list arguments;
    va_start(arguments, format);
    while (count < 16 && (at = strchr(at, '%')) != NULL) {
        int stored = *++at != '*' && *at != '%';
        at += strspn(at, "*0123456789hlLjzt");
        if (!*at) break;
        if (stored) to[count++] = va_arg(arguments, void *);
        if (stored && strchr("sc[", *at)) (void)va_arg(arguments, unsigned);
        if (*at == '[' && (at = strchr(at + (at[1] == '^' ? 3 : 2), ']')) == NULL) break;
        at++;
    }
    va_end(arguments);
#define MICROSOFT_TARGETS \
    to[0], to[1], to[2], to[3], to[4], to[5], to[6], to[7], to[8], to[9], to[10], to[11], to[12], to[13], to[14], to[15]
    return text ? sscanf(text, format, MICROSOFT_TARGETS) : scanf(format, MICROSOFT_TARGETS);
}
#define scanf_s(...) microsoft_scan(NULL, __VA_ARGS__)
#define sscanf_s microsoft_scan

static inline char *gets_s(char *line, size_t size) {
    if (!fgets(line, (int)size, stdin)) return NULL;
    line[strcspn(line, "\r\n")] = 0;
    return line;
}
static inline int strcpy_s(char *to, size_t size, const char *from) { return strcpy(to, from), 0; }
static inline int strcat_s(char *to, size_t size, const char *from) { return strcat(to, from), 0; }

#ifdef __cplusplus
template <size_t size> char *gets_s(char (&line)[size]) { return gets_s(line, size); }
template <size_t size> int strcpy_s(char (&to)[size], const char *from) { return strcpy_s(to, size, from); }
template <size_t size> int strcat_s(char (&to)[size], const char *from) { return strcat_s(to, size, from); }
#endif

static inline char *_strrev(char *text) {
    size_t left = 0, right = strlen(text);
    while (left + 1 < right) {
        char letter = text[left];
        text[left++] = text[--right];
        text[right] = letter;
    }
    return text;
}

static inline char *_itoa(int value, char *text, int base) {
    int negative = value < 0 && base == 10;
    unsigned rest = negative ? 0u - (unsigned)value : (unsigned)value;
    char *end = text;
    do *end++ = "0123456789abcdefghijklmnopqrstuvwxyz"[rest % base];
    while (rest /= base);
    if (negative) *end++ = '-';
    *end = 0;
    return _strrev(text);
}

#ifdef NEED_max
#define max __max
#endif
#ifdef NEED_min
#define min __min
#endif
#ifdef NEED_stricmp
#define stricmp _stricmp
#endif
#ifdef NEED_getch
#define getch _getch
#endif
#ifdef NEED_getche
#define getche _getche
#endif
#ifdef NEED_itoa
#define itoa _itoa
#endif
#ifdef NEED_strrev
#define strrev _strrev
#endif
#ifdef NEED_Sleep
#define Sleep(milliseconds) ((void)0)
#endif
#ifdef NEED_BOOL
#define BOOL int
#endif
#ifdef NEED_DWORD
#define DWORD unsigned
#endif
#ifdef NEED_TRUE
#define TRUE 1
#endif
#ifdef NEED_FALSE
#define FALSE 0
#endif
