/* Commands over many runs: listing folders, sharding, and working on several threads. */
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <uv.h>

#include "cli/cli.h"
#include "scene/load.h"
#include "support/file.h"

/* The type of what is at a path: S_IFDIR, say, or 0 for nothing. */
static uint64_t type_at(const char *path, bool follows_links) {
    uv_fs_t request;
    int result = (follows_links ? uv_fs_stat : uv_fs_lstat)(NULL, &request, path, NULL);
    uint64_t type = result == 0 ? request.statbuf.st_mode & S_IFMT : 0;
    uv_fs_req_cleanup(&request);
    return type;
}

static bool is_run(const char *path) {
    const char *extension = rs_path_extension(path);
    return rs_same(extension, "rlog") ||
           ((rs_same(extension, "yaml") || rs_same(extension, "yml")) && !rs_is_sprite_list(path));
}

/* Hidden files and folders are not runs. Links to folders are not followed, since they can loop. */
static bool list_folder(rs_arena *arena, const char *folder, rs_names *folders, rs_names *paths) {
    uv_fs_t request;
    uv_dirent_t entry;
    int result = uv_fs_scandir(NULL, &request, folder, 0, NULL);
    while (result >= 0 && uv_fs_scandir_next(&request, &entry) == 0) {
        if (entry.name[0] == '.')
            continue;
        const char *path =
            RS_JOIN(arena, folder, folder[strlen(folder) - 1] == '/' ? "" : "/", entry.name);
        rs_names *list = !path                             ? NULL
                         : type_at(path, false) == S_IFDIR ? folders
                         : is_run(path)                    ? paths
                                                           : NULL;
        result = path && (!list || RS_PUSH(arena, *list, path)) ? 0 : UV_ENOMEM;
    }
    uv_fs_req_cleanup(&request);
    if (result < 0)
        cli_fail("%s: %s", folder, uv_strerror(result));
    return result >= 0;
}

static int compare_paths(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

bool cli_list_path(rs_arena *arena, const char *argument, rs_names *paths) {
    rs_names folders = {0};
    int32_t before = paths->count;
    rs_names *list = type_at(argument, true) == S_IFDIR ? &folders : paths;
    if (!RS_PUSH(arena, *list, argument))
        return !cli_fail("out of memory");
    for (int32_t i = 0; i < folders.count; i++)
        if (!list_folder(arena, folders.items[i], &folders, paths))
            return false;
    if (paths->count > before)
        qsort(paths->items + before, (size_t)(paths->count - before), sizeof *paths->items,
              compare_paths);
    return true;
}

bool cli_list_runs(const cli *call, rs_names *paths) {
    *paths = (rs_names){0};
    for (int32_t i = 0; i < call->argument_count; i++) {
        int32_t before = paths->count;
        if (!cli_list_path(call->arena, call->arguments[i], paths))
            return false;
        if (paths->count == before)
            return !cli_fail("%s: there is no log (.rlog) or scene (.yaml) in this folder",
                             call->arguments[i]);
    }
    int32_t kept = 0;
    for (int32_t i = call->shard; i < paths->count; i += call->shard_count)
        paths->items[kept++] = paths->items[i];
    paths->count = kept;
    return true;
}

typedef struct batch {
    int32_t count, next;
    bool *finished;
    uv_mutex_t lock;
    uv_cond_t progressed;
    void (*work)(void *context, int32_t index);
    void *context;
} batch;

static void work_through(void *shared) {
    batch *self = shared;
    uv_mutex_lock(&self->lock);
    while (self->next < self->count) {
        int32_t index = self->next++;
        uv_mutex_unlock(&self->lock);
        self->work(self->context, index);
        uv_mutex_lock(&self->lock);
        self->finished[index] = true;
        uv_cond_signal(&self->progressed);
    }
    uv_mutex_unlock(&self->lock);
}

static void wait_for(batch *self, int32_t index) {
    uv_mutex_lock(&self->lock);
    while (!self->finished[index])
        uv_cond_wait(&self->progressed, &self->lock);
    uv_mutex_unlock(&self->lock);
}

void cli_parallel(int32_t jobs, int32_t count, const char *what,
                  void (*work)(void *context, int32_t index),
                  void (*done)(void *context, int32_t index), void *context) {
    batch self = {count, 0, calloc((size_t)count + 1, sizeof(bool)), .work = work,
                  .context = context};
    uv_thread_t *threads = calloc((size_t)jobs, sizeof *threads);
    bool can_share = rs_min(jobs, count) > 1 && self.finished && threads &&
                     uv_mutex_init(&self.lock) == 0 && uv_cond_init(&self.progressed) == 0;
    int32_t started = 0;
    while (can_share && started < rs_min(jobs, count) &&
           uv_thread_create(&threads[started], work_through, &self) == 0)
        started++;
    for (int32_t index = 0; index < count; index++) {
        if (what)
            cli_progress("%s: %d of %d", what, (int)index, (int)count);
        if (started > 0)
            wait_for(&self, index);
        else
            work(context, index);
        if (done)
            done(context, index);
    }
    while (started > 0)
        uv_thread_join(&threads[--started]);
    if (can_share) {
        uv_cond_destroy(&self.progressed);
        uv_mutex_destroy(&self.lock);
    }
    free(threads);
    free(self.finished);
}
