/* Printing results, errors and progress, with users' text kept as text. */
#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

#include "cli/cli.h"

enum { LONGEST_LINE = 16384, PROGRESS_WIDTH = 78, PROGRESS_NANOSECONDS = 200000000 };

/* Guarded by the lock of stderr. */
static bool shows_progress;
static uint64_t next_progress;

static void clear_progress(void) {
    if (shows_progress)
        (void)fputs("\r\x1b[K", stderr);
    shows_progress = false;
}

static void print_line(FILE *stream, const char *prefix, bool keep_lines, const char *format,
                       va_list values) RS_PRINTF(4, 0);
static void print_line(FILE *stream, const char *prefix, bool keep_lines, const char *format,
                       va_list values) {
    char line[LONGEST_LINE];
    (void)vsnprintf(line, sizeof line, format, values);
    rs_arena *arena = rs_arena_new();
    flockfile(stderr);
    clear_progress();
    if (stream == stderr)
        (void)fflush(stdout);
    (void)fprintf(stream, "%s%s\n", prefix, rs_printable(arena, line, keep_lines));
    funlockfile(stderr);
    rs_arena_free(arena);
}

#define PRINT_LINE(stream, prefix, keep_lines)              \
    va_list values;                                         \
    va_start(values, format);                               \
    print_line(stream, prefix, keep_lines, format, values); \
    va_end(values)

int cli_fail(const char *format, ...) {
    PRINT_LINE(stderr, "restep: ", true);
    return CLI_TROUBLE;
}

void cli_note(const char *format, ...) {
    PRINT_LINE(stderr, "restep: ", true);
}

void cli_say(const char *format, ...) {
    PRINT_LINE(stdout, "", false);
}

/* The first line waits for one interval, so that short work shows none. An empty one clears it. */
void cli_progress(const char *format, ...) {
    char line[PROGRESS_WIDTH + 1];
    va_list values;
    va_start(values, format);
    (void)vsnprintf(line, sizeof line, format, values);
    va_end(values);
    uint64_t now = uv_hrtime();
    flockfile(stderr);
    if (!*line) {
        clear_progress();
    } else if (now >= next_progress) {
        shows_progress = next_progress > 0 && uv_guess_handle(fileno(stderr)) == UV_TTY;
        next_progress = now + PROGRESS_NANOSECONDS;
        rs_arena *arena = rs_arena_new();
        if (shows_progress)
            (void)fprintf(stderr, "\r%s\x1b[K", rs_printable(arena, line, false));
        rs_arena_free(arena);
    }
    funlockfile(stderr);
}

static bool show_ticks(void *context, int64_t done, int64_t total) {
    (void)context;
    cli_progress("%" PRId64 " of %" PRId64 " ticks", done, total);
    return true;
}

const rs_progress cli_ticks_shown = {show_ticks, NULL};

void cli_tick_progress(const rs_cursor *cursor) {
    enum { TICKS_BETWEEN_LOOKS = 256 };
    int64_t first = rs_run_first_tick(cursor->run), done = cursor->world->state->tick - first;
    if (done % TICKS_BETWEEN_LOOKS == 0)
        show_ticks(NULL, done, rs_run_last_tick(cursor->run) - first);
}

/* An rs_fixed has at most 6 whole digits and 12 decimals, so this many digits print it exactly. */
enum { EXACT_DIGITS = 18 };

void cli_print_json(json_t *value) {
    cli_progress("%s", "");
    if (json_dumpf(value, stdout, JSON_COMPACT | JSON_REAL_PRECISION(EXACT_DIGITS)) == 0)
        (void)putchar('\n');
    json_decref(value);
}

json_t *cli_json_fixed(rs_fixed value) {
    return value % RS_ONE == 0 ? json_integer(value / RS_ONE) : json_real((double)value / RS_ONE);
}

json_t *cli_json_text(const char *text) {
    rs_arena *arena = text ? rs_arena_new() : NULL;
    json_t *value = text ? json_string(rs_valid_text(arena, text, strlen(text))) : json_null();
    rs_arena_free(arena);
    return value;
}

json_t *cli_json_finding(const rs_finding *finding) {
    return json_pack("{so si sI sI so so so}", "kind", cli_json_text(finding->kind), "body",
                     (int)finding->body, "from", (json_int_t)finding->from, "to",
                     (json_int_t)finding->to, "x", cli_json_fixed(finding->at.x), "y",
                     cli_json_fixed(finding->at.y), "text", cli_json_text(finding->text));
}

rs_error cli_finding_words(const rs_finding *finding) {
    rs_error words;
    rs_fail(&words, "%s: body %d, ticks %" PRId64 "-%" PRId64 ", at %s, %s: %s", finding->kind,
            (int)finding->body, finding->from, finding->to, rs_fixed_text(finding->at.x).text,
            rs_fixed_text(finding->at.y).text, finding->text);
    return words;
}

static json_t *json_value(rs_value value) {
    rs_buffer text = {0};
    rs_value_json(&text, value);
    json_t *json = json_loadb((const char *)text.bytes, text.size, JSON_DECODE_ANY, NULL);
    rs_buffer_free(&text);
    return json;
}

json_t *cli_json_differences(const rs_differences *differences, const char *a, const char *b) {
    json_t *list = json_array();
    for (int32_t i = 0; i < differences->count; i++) {
        const rs_difference *field = &differences->items[i];
        json_array_append_new(
            list, json_pack("{so ss so so}", "body",
                            field->body < 0 ? json_null() : json_integer(field->body), "field",
                            field->field, a, json_value(field->a), b, json_value(field->b)));
    }
    return list;
}

rs_error cli_difference_words(const rs_difference *field, const char *a, const char *b) {
    rs_error words;
    rs_fail(&words, "%s%s %s: %s %s, %s %s", field->body < 0 ? "the world's" : "body ",
            field->body < 0 ? "" : rs_integer_text(field->body).text, field->field, a,
            rs_value_words(field->a).text, b, rs_value_words(field->b).text);
    return words;
}
