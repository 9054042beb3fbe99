/* A log's file, written on libuv's threads so that the disk never holds up the loop. */
#include "net/log_file.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { NAME_TRIES = 100000 };

/* All that a thread touches. A file has one job in flight at most, so its writes keep their order.
 */
typedef struct file_job {
    uv_work_t work;
    const char *folder;
    char *path;
    size_t stem, path_room; /* the number goes after the first `stem` bytes of the path */
    uint32_t number;
    uv_file handle; /* -1 before it is created, and once it is closed */
    rs_buffer bytes;
    bool sync, last, folder_synced;
    int status;
} file_job;

struct net_log_file {
    net_server *server;
    void (*changed)(void *context); /* NULL once closed */
    void *context;
    rs_buffer waiting;
    uint64_t appended, written, synced, header_size;
    net_log_wait *waits;
    bool busy, closing, failed;
    rs_error problem;
    char session[NET_MAX_NAME + 1];
    file_job job;
};

/* On a thread. Without a callback, libuv's file functions block and need no loop. */

static int finish(uv_fs_t *request, int result) {
    uv_fs_req_cleanup(request);
    return result;
}

#define BLOCKING(function, request, ...) finish(request, function(NULL, request, __VA_ARGS__, NULL))

static int write_bytes(file_job *job) {
    uv_fs_t request;
    for (size_t at = 0; at < job->bytes.size;) {
        uv_buf_t rest =
            uv_buf_init((char *)job->bytes.bytes + at, (unsigned)(job->bytes.size - at));
        int count = BLOCKING(uv_fs_write, &request, job->handle, &rest, 1, -1);
        if (count <= 0)
            return count < 0 ? count : UV_EIO;
        at += (size_t)count;
    }
    return 0;
}

/* The log gets its name only with its header in it, so that a kill leaves no unreadable log. The
 * draft is created exclusively and so reserves the name, also against other servers. */
static int create_through(file_job *job, const char *draft) {
    uv_fs_t request;
    int handle =
        BLOCKING(uv_fs_open, &request, draft, UV_FS_O_WRONLY | UV_FS_O_CREAT | UV_FS_O_EXCL, 0666);
    if (handle < 0)
        return handle;
    job->handle = handle;
    int status = write_bytes(job);
    if (status == 0) {
        int found = BLOCKING(uv_fs_lstat, &request, job->path);
        status = found == UV_ENOENT ? BLOCKING(uv_fs_rename, &request, draft, job->path)
                 : found == 0       ? UV_EEXIST
                                    : found;
    }
    if (status < 0) {
        BLOCKING(uv_fs_close, &request, handle);
        BLOCKING(uv_fs_unlink, &request, draft);
        job->handle = -1;
    }
    return status;
}

static int create(file_job *job) {
    char *draft = malloc(job->path_room);
    int status = draft ? UV_EEXIST : UV_ENOMEM;
    for (uint32_t tries = 0; status == UV_EEXIST && tries < NAME_TRIES; tries++) {
        (void)snprintf(job->path + job->stem, job->path_room - job->stem, "%04u.rlog",
                       (unsigned)(job->number + tries));
        (void)snprintf(draft, job->path_room, "%s.part", job->path);
        status = create_through(job, draft);
    }
    free(draft);
    return status;
}

/* A new file outlasts a power cut only if its folder does. Not every system can sync a folder. */
static void sync_folder(file_job *job) {
    uv_fs_t request;
    int handle = BLOCKING(uv_fs_open, &request, job->folder, UV_FS_O_RDONLY, 0);
    if (handle >= 0) {
        BLOCKING(uv_fs_fsync, &request, handle);
        BLOCKING(uv_fs_close, &request, handle);
    }
    job->folder_synced = true;
}

static void do_job(uv_work_t *work) {
    file_job *job = (file_job *)work;
    uv_fs_t request;
    if (job->bytes.size > 0 && job->status == 0)
        job->status = job->handle < 0 ? create(job) : write_bytes(job);
    if (job->handle < 0)
        return;
    if (job->sync && job->status == 0)
        job->status = BLOCKING(uv_fs_fdatasync, &request, job->handle);
    if (job->sync && !job->folder_synced)
        sync_folder(job);
    if (job->last) {
        int closed = BLOCKING(uv_fs_close, &request, job->handle);
        job->status = job->status ? job->status : closed;
        job->handle = -1;
    }
}

/* On the loop. */

static void fail(net_log_file *file, const char *cause) {
    if (file->failed)
        return;
    file->failed = true;
    rs_fail(&file->problem, "can't record session %s in %s: %s", file->session, file->job.folder,
            cause);
    net_server_report_loss(file->server, file->problem.text);
}

static void end_waits(net_log_file *file) {
    for (net_log_wait **link = &file->waits; *link;) {
        net_log_wait *wait = *link;
        bool reached = (wait->durable ? file->synced : file->written) >= wait->size;
        if (!reached && !file->failed) {
            link = &wait->next;
            continue;
        }
        *link = wait->next;
        wait->file = NULL;
        wait->failed = !reached;
        wait->text = strdup(reached ? file->job.path : file->problem.text);
        wait->wake(wait->context);
    }
}

static void job_done(uv_work_t *work, int cancelled) {
    (void)cancelled;
    net_log_file *file = work->data;
    file_job *job = &file->job;
    if (job->status < 0) {
        fail(file, uv_strerror(job->status));
    } else {
        file->written += job->bytes.size;
        file->synced = job->sync ? file->written : file->synced;
    }
    file->server->total_unwritten -= job->bytes.size;
    rs_buffer_free(&job->bytes);
    end_waits(file);
    if (job->last) {
        free(job->path);
        free(file);
        return;
    }
    if (file->changed)
        file->changed(file->context);
    file->busy = false;
    net_log_file_push(file);
}

void net_log_file_push(net_log_file *file) {
    if (file->busy || (file->waiting.size == 0 && !file->waits && !file->closing))
        return;
    file_job *job = &file->job;
    job->bytes = file->waiting;
    file->waiting = (rs_buffer){0};
    file->header_size = file->header_size ? file->header_size : job->bytes.size;
    job->sync = job->last = file->closing;
    for (const net_log_wait *wait = file->waits; wait; wait = wait->next)
        job->sync |= wait->durable;
    file->busy = true;
    uv_queue_work(&file->server->loop, &job->work, do_job, job_done);
}

net_log_file *net_log_file_new(net_server *server, const char *session, uint32_t number,
                               void (*changed)(void *context), void *context) {
    size_t room = strlen(server->folder) + NET_MAX_NAME + 64;
    net_log_file *file = calloc(1, sizeof *file);
    char *path = malloc(room);
    if (!file || !path) {
        free(file);
        free(path);
        return NULL;
    }
    char stamp[24];
    struct tm parts = {0};
    gmtime_r(&(time_t){time(NULL)}, &parts);
    (void)strftime(stamp, sizeof stamp, "%Y%m%d-%H%M%S", &parts);
    int stem = snprintf(path, room, "%s/%s-%s-", server->folder, stamp, session);
    *file = (net_log_file){.server = server, .changed = changed, .context = context};
    (void)snprintf(file->session, sizeof file->session, "%s", session);
    file->job = (file_job){.work.data = file,
                           .folder = server->folder,
                           .path = path,
                           .stem = (size_t)stem,
                           .path_room = room,
                           .number = number,
                           .handle = -1};
    return file;
}

bool net_log_file_append(net_log_file *file, const void *bytes, size_t size) {
    if (file->header_size && file->server->total_unwritten > file->header_size + NET_MAX_UNWRITTEN)
        fail(file, "the disk does not keep up");
    if (!file->failed && !rs_buffer_append(&file->waiting, bytes, size))
        fail(file, "out of memory");
    if (file->failed)
        return false;
    file->appended += size;
    file->server->total_unwritten += size;
    return true;
}

void net_log_file_await(net_log_file *file, net_log_wait *wait) {
    wait->file = file;
    wait->size = file->appended;
    wait->next = file->waits;
    file->waits = wait;
    net_log_file_push(file);
}

void net_log_wait_cancel(net_log_wait *wait) {
    for (net_log_wait **link = wait->file ? &wait->file->waits : NULL; link; link = &(*link)->next)
        if (*link == wait) {
            *link = wait->next;
            break;
        }
    free(wait->text);
    *wait = (net_log_wait){0};
}

void net_log_file_close(net_log_file *file) {
    file->changed = NULL;
    file->closing = true;
    if (!file->header_size) { /* never pushed, so it may be half a header */
        file->server->total_unwritten -= file->waiting.size;
        rs_buffer_free(&file->waiting);
    }
    net_log_file_push(file);
}

const char *net_log_file_problem(const net_log_file *file) {
    return file->failed ? file->problem.text : NULL;
}

bool net_log_file_exists(const net_log_file *file) {
    return file->written > 0;
}

bool net_log_file_is_full(const net_log_file *file) {
    return file->appended - file->header_size >= NET_LOG_SIZE;
}

bool net_log_file_is_behind(const net_log_file *file) {
    return file->busy &&
           (file->written == 0 || file->appended - file->written > NET_STEP_UNWRITTEN ||
            file->server->total_unwritten > NET_MAX_UNWRITTEN / 2);
}
