/* Starting and stopping the server, and what it tells the operator. */
#include "net/server.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include "net/connection.h"
#include "net/listener.h"
#include "net/session.h"

enum { NEWS_BURST = 10, NEWS_INTERVAL = 10000 };
enum { OWN_FILES = 32 + NET_SPARE_CONNECTIONS };

void net_server_tell(net_server *server, net_news news, const char *line) {
    if (!net_ration_take(&server->news[news], uv_now(&server->loop), NEWS_INTERVAL, NEWS_BURST)) {
        server->withheld[news]++;
        return;
    }
    rs_error words;
    rs_fail(&words, "%s (and %llu such lines before it, not shown)", line,
            (unsigned long long)server->withheld[news]);
    server->config.tell(server->withheld[news] ? words.text : line);
    server->withheld[news] = 0;
}

void net_server_report_loss(net_server *server, const char *line) {
    server->lost = true;
    if (server->ready)
        net_server_tell(server, NET_NEWS_DISK, line);
}

/* Clients must never take the file that a log needs. A session has two while it rolls over. */
static void share_files(net_server *server) {
    const rlim_t shared = NET_MAX_CONNECTIONS + 2 * NET_MAX_SESSIONS, wanted = OWN_FILES + shared;
    struct rlimit files = {0};
    getrlimit(RLIMIT_NOFILE, &files);
    struct rlimit raised = {files.rlim_max < wanted ? files.rlim_max : wanted, files.rlim_max};
    if (files.rlim_cur < wanted && setrlimit(RLIMIT_NOFILE, &raised) == 0)
        files = raised;
    int32_t room =
        rs_clamp((int64_t)(files.rlim_cur < wanted ? files.rlim_cur : wanted) - OWN_FILES,
                 (int32_t)shared / NET_MAX_SESSIONS, (int32_t)shared);
    server->max_guests = rs_scale(NET_MAX_CONNECTIONS, room, (int32_t)shared);
    server->max_sessions = rs_scale(NET_MAX_SESSIONS, room, (int32_t)shared);
    if (files.rlim_cur >= wanted)
        return;
    rs_error words;
    rs_fail(&words,
            "the limit on open files (ulimit -n) leaves room for %d connections and %d sessions",
            server->max_guests, server->max_sessions);
    server->config.tell(words.text);
}

static bool make_folder(net_server *server, rs_error *error) {
    const char *folder = server->config.folder;
    char *path = strdup(folder);
    if (!path)
        return RS_NO_MEMORY(error);
    for (char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, 0777); /* a failure that matters shows below */
        *slash = '/';
    }
    free(path);
    if (mkdir(folder, 0777) == 0 || errno == EEXIST)
        server->folder = realpath(folder, NULL);
    return server->folder || RS_FAIL(error, "can't record in %s: %s", folder, strerror(errno));
}

static bool open_first_session(net_server *server, rs_error *error) {
    const net_session *session = net_session_open(server, "main", error);
    if (!session)
        return false;
    const net_recording *recording = &session->recording;
    while (recording->file && !net_log_file_exists(recording->file))
        uv_run(&server->loop, UV_RUN_ONCE);
    return recording->file || RS_FAIL(error, "%s", strchr(recording->problem.text, ' ') + 1);
}

static void on_signal(uv_signal_t *handle, int number) {
    (void)number;
    ((net_server *)handle->loop->data)->signalled = true;
}

/* A peer that has gone and a file at its size limit then come back as errors. */
static void catch_signals(net_server *server) {
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
    struct sigaction hang_up;
    bool under_nohup = sigaction(SIGHUP, NULL, &hang_up) == 0 && hang_up.sa_handler == SIG_IGN;
    const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    for (int32_t index = 0; index < RS_COUNT(numbers) - under_nohup; index++) {
        uv_signal_init(&server->loop, &server->signals[index]);
        uv_signal_start(&server->signals[index], on_signal, numbers[index]);
        uv_unref((uv_handle_t *)&server->signals[index]);
    }
}

/* libuv works out how long to sleep from the time before the callbacks ran, and so oversleeps. */
static void before_poll(uv_prepare_t *handle) {
    uv_update_time(handle->loop);
}

net_server *net_server_open(const net_config *config, rs_error *error) {
    net_server *server = calloc(1, sizeof *server);
    int status = server ? uv_loop_init(&server->loop) : UV_ENOMEM;
    if (status < 0) {
        free(server);
        rs_fail(error, "can't start the server: %s", uv_strerror(status));
        return NULL;
    }
    server->config = *config;
    server->scene = config->level->scene;
    server->loop.data = server;
    server->zone = msgpack_zone_new(MSGPACK_ZONE_CHUNK_SIZE);
    uv_idle_init(&server->loop, &server->worker);
    uv_prepare_init(&server->loop, &server->before_poll);
    uv_prepare_start(&server->before_poll, before_poll);
    uv_unref((uv_handle_t *)&server->before_poll);
    catch_signals(server);
    share_files(server);
    server->ready = (server->zone || RS_NO_MEMORY(error)) && net_listen(server, error) &&
                    make_folder(server, error) && open_first_session(server, error);
    if (server->ready)
        return server;
    net_server_close(server);
    return NULL;
}

void net_server_run(net_server *server) {
    while (!server->signalled)
        uv_run(&server->loop, UV_RUN_ONCE);
}

static void close_handle(uv_handle_t *handle, void *unused) {
    (void)unused;
    if (!uv_is_closing(handle))
        uv_close(handle, NULL);
}

bool net_server_close(net_server *server) {
    server->stopping = true;
    if (server->listener.handle.loop)
        uv_close(&server->listener.handle, NULL);
    while (server->session_count > 0) {
        net_session *session = server->sessions[server->session_count - 1];
        net_watchers_tell(session, "STOPPING: the server is stopping");
        net_session_close(session, NULL, NULL);
    }
    for (net_connection *each = server->connections; each; each = each->next)
        net_connection_stop(each);
    uv_run(&server->loop, UV_RUN_DEFAULT);

    /* Signals were caught until now, so that a second one could not cut a log short. */
    uv_walk(&server->loop, close_handle, NULL);
    uv_run(&server->loop, UV_RUN_DEFAULT);
    uv_loop_close(&server->loop);
    bool whole = !server->lost;
    msgpack_zone_free(server->zone);
    rs_buffer_free(&server->result);
    free(server->folder);
    free(server);
    return whole;
}
