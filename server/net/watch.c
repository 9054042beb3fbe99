/* Watchers: each has a recorder of its own, whose bytes go out as `records` notifications. */
#include "net/watch.h"

#include <stdlib.h>

#include "net/connection.h"
#include "net/session.h"

struct net_watcher {
    net_connection *connection;
    rs_recorder *recorder;
    rs_buffer data;
    net_watcher *next;
};

static bool collect(void *watcher, const void *bytes, size_t size) {
    return rs_buffer_append(&((net_watcher *)watcher)->data, bytes, size);
}

bool net_watch(net_session *session, net_connection *connection, rs_error *error) {
    for (const net_watcher *other = session->watchers; other; other = other->next)
        if (other->connection == connection)
            return RS_FAIL(error, "EXISTS: this connection already watches session %s",
                           session->name);
    if (session->server->watcher_count >= NET_MAX_WATCHERS)
        return RS_FAIL(error, "LIMIT: the server has room for %d watchers", NET_MAX_WATCHERS);
    net_watcher *watcher = calloc(1, sizeof *watcher);
    if (!watcher)
        return NET_NO_MEMORY(error);
    watcher->recorder = net_recorder_open(session, collect, watcher, error);
    if (!watcher->recorder) {
        rs_buffer_free(&watcher->data);
        free(watcher);
        return RS_FAIL(error, "NO_MEMORY: %s", error->text);
    }
    watcher->connection = connection;
    watcher->next = session->watchers;
    session->watchers = watcher;
    session->server->watcher_count++;
    connection->watch_count++;
    if (watcher->data.size > connection->header_size)
        connection->header_size = watcher->data.size;
    return true;
}

static void send_data(const net_session *session, net_watcher *watcher) {
    rs_buffer *data = &watcher->data;
    rs_buffer *output = data->size > 0 ? net_connection_outbox(watcher->connection) : NULL;
    for (size_t at = 0; output && at < data->size; at += NET_MAX_RECORDS) {
        size_t size = data->size - at < NET_MAX_RECORDS ? data->size - at : NET_MAX_RECORDS;
        net_rpc_records(output, session->name, data->bytes + at, size);
    }
    if (output)
        net_connection_send(watcher->connection);
    net_buffer_empty(data);
}

void net_watchers_flush(net_session *session) {
    rs_error error;
    for (net_watcher *watcher = session->watchers; watcher; watcher = watcher->next) {
        if (rs_recorder_flush(watcher->recorder, &error)) {
            send_data(session, watcher);
        } else {
            rs_fail(&error, "NO_MEMORY: %s", error.text);
            net_connection_dismiss(watcher->connection, (net_ticket){0}, error.text);
        }
    }
}

void net_watchers_mark(net_session *session, const char *note) {
    for (net_watcher *watcher = session->watchers; watcher; watcher = watcher->next)
        rs_recorder_mark(watcher->recorder, note, NULL);
    net_watchers_flush(session);
}

void net_watchers_tell(net_session *session, const char *text) {
    for (net_watcher *watcher = session->watchers; watcher; watcher = watcher->next) {
        rs_buffer *output = net_connection_outbox(watcher->connection);
        if (output) {
            net_rpc_notice(output, session->name, text);
            net_connection_send(watcher->connection);
        }
    }
}

void net_watchers_close(net_session *session, const net_connection *connection) {
    for (net_watcher **link = &session->watchers; *link;) {
        net_watcher *watcher = *link;
        if (connection && watcher->connection != connection) {
            link = &watcher->next;
            continue;
        }
        *link = watcher->next;
        rs_recorder_close(watcher->recorder, NULL);
        send_data(session, watcher);
        watcher->connection->watch_count--;
        session->server->watcher_count--;
        rs_buffer_free(&watcher->data);
        free(watcher);
    }
}
