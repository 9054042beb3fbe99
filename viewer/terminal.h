/* Lines for the terminal. Control characters in them are spelled out. */
#ifndef VIEWER_TERMINAL_H
#define VIEWER_TERMINAL_H

#include "support/format.h"

/* A result, on stdout. */
void report(const char *format, ...) RS_PRINTF(1, 2);

/* An error or a warning, on stderr. */
void complain(const char *format, ...) RS_PRINTF(1, 2);

/* How far long work has come, a few times a second, if stderr is a terminal. It clears its line
 * when `done` reaches `total`. */
void show_progress(const char *what, int64_t done, int64_t total);

/* Text that is safe to show anywhere, cut to fit. */
rs_error printable(const char *text, bool keep_lines);

#endif
