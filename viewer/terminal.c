/* Lines for the terminal. Control characters in them are spelled out. */
#include "terminal.h"

#include <SDL.h>
#include <stdio.h>
#include <uv.h>

enum { PROGRESS_NS = 200000000 };

rs_error printable(const char *text, bool keep_lines) {
    rs_error part, safe;
    SDL_utf8strlcpy(part.text, text, sizeof part.text);
    max_align_t memory[16384 / sizeof(max_align_t)];
    rs_arena *arena = rs_arena_in(memory, sizeof memory);
    SDL_utf8strlcpy(safe.text, rs_printable(arena, part.text, keep_lines), sizeof safe.text);
    return safe;
}

static void print_line(FILE *stream, const char *prefix, const char *format, va_list values) {
    rs_error line;
    vsnprintf(line.text, sizeof line.text, format, values);
    fprintf(stream, "%s%s\n", prefix, printable(line.text, stream == stderr).text);
    fflush(stream);
}

void report(const char *format, ...) {
    va_list values;
    va_start(values, format);
    print_line(stdout, "", format, values);
    va_end(values);
}

void complain(const char *format, ...) {
    va_list values;
    va_start(values, format);
    print_line(stderr, "restep-view: ", format, values);
    va_end(values);
}

void show_progress(const char *what, int64_t done, int64_t total) {
    static uint64_t shown_at;
    uint64_t now = uv_hrtime();
    if ((done < total && now - shown_at < PROGRESS_NS) || uv_guess_handle(2) != UV_TTY)
        return;
    shown_at = now;
    fputs("\r\033[K", stderr);
    if (done < total)
        fprintf(stderr, "%s %lld of %lld\r", what, (long long)done, (long long)total);
}
