/* A session's logs, one after another: flushing, rolling over, and starting again after a failure.
 */
#include "net/recording.h"

#include "net/session.h"

rs_recorder *net_recorder_open(net_session *session,
                               bool (*write)(void *context, const void *bytes, size_t size),
                               void *context, rs_error *error) {
    const rs_property meta[] = {{"session", session->name}};
    rs_recorder_def def = {.size = sizeof def,
                           .write = write,
                           .context = context,
                           .meta = meta,
                           .meta_count = RS_COUNT(meta)};
    return rs_recorder_open(session->world, &def, error);
}

bool net_recording_close(net_session *session, net_log_wait *wait) {
    net_recording *recording = &session->recording;
    net_log_file *file = recording->file;
    if (recording->recorder)
        rs_recorder_close(recording->recorder, NULL);
    recording->recorder = NULL;
    recording->file = NULL;
    recording->flush_at = 0;
    if (!file)
        return false;
    const char *problem = net_log_file_problem(file);
    if (problem)
        rs_fail(&recording->problem, "NOT_RECORDING: %s", problem);
    else if (wait)
        net_log_file_await(file, wait);
    net_log_file_close(file);
    return !problem;
}

static void give_up(net_session *session, const char *problem) {
    net_recording *recording = &session->recording;
    rs_fail(&recording->problem, "NOT_RECORDING: %s", problem);
    net_recording_close(session, NULL);
    recording->retry_at = uv_now(&session->server->loop) + NET_RETRY;
    if (!recording->down)
        net_session_tell_loss(session);
    recording->down = true;
    net_session_wake_steppers(session);
}

/* For a failure that the file knows nothing of, and so has not reported. */
static void give_up_aloud(net_session *session, const char *cause) {
    const net_log_file *file = session->recording.file;
    const char *problem = file ? net_log_file_problem(file) : NULL;
    rs_error words;
    rs_fail(&words, "can't record session %s: %s", session->name, cause);
    if (!problem)
        net_server_report_loss(session->server, words.text);
    give_up(session, problem ? problem : words.text);
}

static bool is_sound(net_session *session) {
    const net_log_file *file = session->recording.file;
    if (file && net_log_file_problem(file))
        give_up(session, net_log_file_problem(file));
    return session->recording.file != NULL;
}

static void file_changed(void *context) {
    net_session *session = context;
    if (is_sound(session) && session->recording.down) {
        session->recording.down = false;
        net_session_tell(session, NET_NEWS_DISK, "RECORDING", "recording again, into a new log");
    }
    net_session_wake_steppers(session);
}

static bool append(void *file, const void *bytes, size_t size) {
    return net_log_file_append(file, bytes, size);
}

static void start_log(net_session *session) {
    net_recording *recording = &session->recording;
    rs_error error = {"out of memory"};
    recording->file = net_log_file_new(session->server, session->name, ++recording->number,
                                       file_changed, session);
    if (recording->file)
        recording->recorder = net_recorder_open(session, append, recording->file, &error);
    recording->last_tick = rs_world_tick(session->world) +
                           (int64_t)NET_LOG_TIME / 1000 * rs_world_rate(session->world);
    if (!recording->recorder)
        give_up_aloud(session, error.text);
    else if (is_sound(session))
        net_log_file_push(recording->file);
}

bool net_recording_ensure(net_session *session) {
    if (!is_sound(session) && uv_now(&session->server->loop) >= session->recording.retry_at)
        start_log(session);
    return session->recording.file != NULL;
}

void net_recording_before_tick(net_session *session) {
    const net_recording *recording = &session->recording;
    if (!net_recording_ensure(session))
        return;
    if (rs_world_tick(session->world) >= recording->last_tick ||
        net_log_file_is_full(recording->file)) {
        net_recording_close(session, NULL);
        start_log(session);
    }
}

void net_recording_after_ticks(net_session *session) {
    net_recording *recording = &session->recording;
    if (!is_sound(session))
        return;
    if (!recording->flush_at)
        recording->flush_at = uv_now(&session->server->loop) + NET_FLUSH;
    net_log_file_push(recording->file);
}

void net_recording_flush(net_session *session) {
    net_recording *recording = &session->recording;
    rs_error error;
    recording->flush_at = 0;
    if (!is_sound(session))
        return;
    if (rs_recorder_flush(recording->recorder, &error))
        net_log_file_push(recording->file);
    else
        give_up_aloud(session, error.text);
}

bool net_recording_await(net_session *session, net_log_wait *wait) {
    if (!is_sound(session))
        return false;
    net_log_file_await(session->recording.file, wait);
    return true;
}

bool net_recording_mark(net_session *session, const char *note, net_log_wait *wait) {
    rs_error error;
    if (net_recording_ensure(session) &&
        !rs_recorder_mark(session->recording.recorder, note, &error))
        give_up_aloud(session, error.text);
    return net_recording_await(session, wait);
}
