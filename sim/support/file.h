/* Reading and replacing whole files, and paths. */
#ifndef RS_SUPPORT_FILE_H
#define RS_SUPPORT_FILE_H

#include <stdio.h>

#include "support/buffer.h"

/* Appends a regular file's bytes, with a NUL after them that `size` does not count. It refuses a
 * file of more than `limit` bytes. */
bool rs_read_file(const char *path, size_t limit, rs_buffer *into, rs_error *error);

/* The length of a UTF-8 byte order mark at the start: 3 or 0. */
size_t rs_bom_length(const rs_buffer *text);

/* A file that takes the place of `path` only once it is whole and on disk. */
typedef struct rs_draft {
    FILE *file;
    const char *path;
    char *temporary; /* NULL where `path` is a device or a pipe, which is written directly */
} rs_draft;

bool rs_draft_open(rs_draft *draft, const char *path, rs_error *error);
bool rs_draft_commit(rs_draft *draft, rs_error *error); /* closes it, whatever the result */
void rs_draft_discard(rs_draft *draft);

/* The same, for bytes at hand. */
bool rs_write_file(const char *path, const void *bytes, size_t size, rs_error *error);

/* The path that `reference` means when `file` holds it. Backslashes count as slashes. */
char *rs_path_beside(rs_arena *arena, const char *file, const char *reference);

const char *rs_path_name(const char *path);      /* after the last slash */
const char *rs_path_extension(const char *path); /* after the name's last dot, or "" */

bool rs_is_file(const char *path); /* a regular one */

/* Whether both paths lead to one file that exists. */
bool rs_is_same_file(const char *a, const char *b);

#endif
