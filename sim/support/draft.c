/* Replacing a file only once the new one is whole and on disk. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/file.h"
#include "support/format.h"

enum { MOST_DRAFTS = 100 }; /* for one file: other writers', and those that crashes left */

bool rs_draft_open(rs_draft *draft, const char *path, rs_error *error) {
    struct stat status;
    bool exists = stat(path, &status) == 0;
    *draft = (rs_draft){.path = path};
    if (exists && !S_ISREG(status.st_mode)) {
        draft->file = fopen(path, "wb");
        return draft->file || RS_FAIL(error, "%s: %s", path, strerror(errno));
    }
    char *target = exists ? realpath(path, NULL) : strdup(path); /* a link stays a link */
    size_t size = target ? strlen(target) + sizeof ".part100" : 0;
    draft->temporary = target ? malloc(size) : NULL;
    for (int i = 0;
         draft->temporary && !draft->file && i < MOST_DRAFTS && (i == 0 || errno == EEXIST); i++) {
        (void)snprintf(draft->temporary, size, "%s.part%d", target, i);
        draft->file = fopen(draft->temporary, "wbx");
    }
    if (!draft->file) {
        rs_fail(error, "%s: %s", path, strerror(errno));
        free(draft->temporary);
        draft->temporary = NULL;
    } else if (exists) {
        (void)fchmod(fileno(draft->file), status.st_mode & 0777);
    }
    free(target);
    return draft->file != NULL;
}

void rs_draft_discard(rs_draft *draft) {
    if (draft->file)
        (void)fclose(draft->file);
    if (draft->temporary)
        (void)remove(draft->temporary);
    free(draft->temporary);
    *draft = (rs_draft){0};
}

bool rs_draft_commit(rs_draft *draft, rs_error *error) {
    bool fine = fflush(draft->file) == 0 && !ferror(draft->file);
    if (fine && draft->temporary) {
        char *target =
            strndup(draft->temporary, (size_t)(strrchr(draft->temporary, '.') - draft->temporary));
        fine = target && fsync(fileno(draft->file)) == 0 && rename(draft->temporary, target) == 0;
        free(target);
    }
    if (fine) {
        free(draft->temporary);
        draft->temporary = NULL;
    } else {
        rs_fail(error, "%s: %s", draft->path, strerror(errno));
    }
    rs_draft_discard(draft);
    return fine;
}

bool rs_write_file(const char *path, const void *bytes, size_t size, rs_error *error) {
    rs_draft draft;
    if (!rs_draft_open(&draft, path, error))
        return false;
    if (size > 0)
        (void)fwrite(bytes, 1, size, draft.file); /* the commit sees a failure */
    return rs_draft_commit(&draft, error);
}
