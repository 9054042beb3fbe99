/* Reading and replacing whole files, and paths. */
#include "support/file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "support/format.h"

static bool read_all(FILE *file, size_t size, rs_buffer *into) {
    unsigned char *end = rs_buffer_reserve(into, size + 1);
    if (!end)
        return false;
    size_t got = fread(end, 1, size, file);
    end[got] = '\0';
    into->size += got;
    return !ferror(file);
}

bool rs_read_file(const char *path, size_t limit, rs_buffer *into, rs_error *error) {
    struct stat status;
    if (stat(path, &status) != 0)
        return RS_FAIL(error, "%s: %s", path, strerror(errno));
    if (!S_ISREG(status.st_mode))
        return RS_FAIL(error, "%s: is %s", path,
                       S_ISDIR(status.st_mode) ? "a folder, not a file" : "not a regular file");
    if ((uint64_t)status.st_size > limit)
        return RS_FAIL(error, "%s: is larger than the limit of %zu MB", path, limit >> 20);
    FILE *file = fopen(path, "rb");
    bool fine = (file && read_all(file, (size_t)status.st_size, into)) ||
                RS_FAIL(error, "%s: %s", path, strerror(errno));
    if (file)
        (void)fclose(file);
    return fine;
}

size_t rs_bom_length(const rs_buffer *text) {
    return text->size >= 3 && memcmp(text->bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
}

char *rs_path_beside(rs_arena *arena, const char *file, const char *reference) {
    int folder = *reference == '/' ? 0 : (int)(rs_path_name(file) - file);
    char *path = rs_format(arena, "%.*s%s", folder, file, reference);
    for (char *slash = path ? strchr(path + folder, '\\') : NULL; slash;
         slash = strchr(slash, '\\'))
        *slash = '/';
    return path;
}

const char *rs_path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *rs_path_extension(const char *path) {
    const char *dot = strrchr(rs_path_name(path), '.');
    return dot ? dot + 1 : "";
}

bool rs_is_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool rs_is_same_file(const char *a, const char *b) {
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}
