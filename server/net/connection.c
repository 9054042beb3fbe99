/* One client: reading its calls in turn with the others', and seeing it out. */
#include "net/connection.h"

#include <stdlib.h>

#include "net/calls.h"
#include "net/session.h"

enum { KEEPALIVE_SECONDS = 10, UNACKNOWLEDGED_MILLISECONDS = 30000 };

static void serve(net_connection *connection);

static void on_idle(uv_idle_t *worker) {
    net_server *server = worker->loop->data;
    uint64_t deadline = uv_hrtime() + NET_SLICE;
    do {
        net_connection *connection = server->first_awake;
        server->first_awake = connection->next_awake;
        connection->awake = false;
        serve(connection);
    } while (server->first_awake && uv_hrtime() < deadline);
    if (!server->first_awake)
        uv_idle_stop(worker);
}

void net_connection_wake(net_connection *connection) {
    net_server *server = connection->server;
    if (connection->awake || connection->phase == NET_CLOSED)
        return;
    connection->awake = true;
    connection->next_awake = NULL;
    *(server->first_awake ? &server->last_awake->next_awake : &server->first_awake) = connection;
    server->last_awake = connection;
    uv_idle_start(&server->worker, on_idle);
}

static void give_up_place(net_connection *connection) {
    connection->server->guest_count -= connection->guest;
    connection->guest = false;
}

void net_connection_dismiss(net_connection *connection, net_ticket ticket, const char *text) {
    if (connection->phase != NET_OPEN)
        return;
    if (ticket.wanted)
        net_rpc_error(&connection->output, ticket.id, text);
    else
        net_rpc_notice(&connection->output, NULL, text);
    connection->phase = NET_LEAVING;
    give_up_place(connection);
    net_connection_wake(connection);
}

void net_connection_stop(net_connection *connection) {
    connection->ended = true;
    connection->input.size = 0;
    net_connection_wake(connection);
}

static void dismiss_as_full(net_connection *connection, net_ticket ticket) {
    rs_error words;
    rs_fail(&words, "LIMIT: the server has room for %d connections",
            connection->server->max_guests);
    net_connection_dismiss(connection, ticket, words.text);
    net_server_tell(connection->server, NET_NEWS_CLIENTS, "refused a client; the server is full");
}

/* Makes the call at the start of these bytes. Returns its size, or 0 if it can't be made now. */
static size_t take_call(net_connection *connection, const unsigned char *bytes, size_t size,
                        uint64_t deadline) {
    net_request request;
    rs_error error;
    net_reading reading =
        net_rpc_read(&connection->scan, connection->server->zone, bytes, size, &request, &error);
    connection->starved = reading == NET_READ_PARTIAL;
    if (connection->starved)
        return 0;
    if (reading == NET_READ_RESPONSE)
        return request.size;
    if (connection->call.finish && (reading == NET_READ_BROKEN || !net_may_overtake(&request)))
        return 0;
    if (reading == NET_READ_BROKEN)
        net_connection_dismiss(connection, request.ticket, error.text);
    else if (!connection->guest)
        dismiss_as_full(connection, request.ticket);
    else
        net_call(connection, &request, deadline);
    return connection->phase == NET_OPEN ? request.size : 0;
}

static void take_calls(net_connection *connection) {
    rs_buffer *input = &connection->input;
    uint64_t deadline = uv_hrtime() + NET_SLICE;
    size_t at = 0;
    net_continue_call(connection, deadline);
    connection->starved = input->size == 0;
    while (!connection->starved && connection->phase == NET_OPEN && !connection->call.stepping &&
           !net_connection_is_clogged(connection)) {
        if (at > 0 && uv_hrtime() >= deadline) {
            net_connection_wake(connection);
            break;
        }
        size_t size = take_call(connection, input->bytes + at, input->size - at, deadline);
        if (size == 0)
            break;
        at += size;
        connection->starved = at == input->size;
    }
    connection->progressed |= at > 0;
    rs_buffer_drop(input, at);
    if (input->size == 0)
        net_buffer_empty(input);
    if (connection->phase != NET_OPEN || !connection->ended || !connection->starved)
        return;
    if (!connection->call.finish)
        connection->phase = NET_LEAVING;
    else if (!connection->call.stepping)
        net_session_leave(connection); /* its buttons must not wait for the disk */
}

static void let_go(net_connection *connection) {
    net_server *server = connection->server;
    net_abandon_call(connection);
    net_session_leave(connection);
    for (int32_t index = 0; connection->watch_count > 0; index++) {
        net_watchers_close(server->sessions[index], connection);
        net_session_review(server->sessions[index]);
    }
    give_up_place(connection);
    rs_buffer_free(&connection->input);
    rs_buffer_free(&connection->held);
}

static void on_timer_closed(uv_handle_t *timer) {
    net_connection *connection = timer->data;
    rs_buffer_free(&connection->output);
    rs_buffer_free(&connection->sending);
    free(connection);
}

static void on_socket_closed(uv_handle_t *socket) {
    uv_close((uv_handle_t *)&((net_connection *)socket->data)->timer, on_timer_closed);
}

static void hang_up(net_connection *connection) {
    net_server *server = connection->server;
    connection->phase = NET_CLOSED;
    *connection->link = connection->next;
    if (connection->next)
        connection->next->link = connection->link;
    server->connection_count--;
    server->total_output -= connection->counted;
    uv_timer_stop(&connection->timer);
    uv_close(&connection->socket.handle, on_socket_closed);
}

static void on_alarm(uv_timer_t *timer) {
    net_connection *connection = timer->data;
    net_alarm alarm = connection->alarm;
    connection->alarm = NET_ALARM_NONE;
    bool reads = net_connection_queued(connection) < connection->alarm_output;
    if (alarm == NET_ALARM_HELLO)
        net_connection_dismiss(connection, (net_ticket){0},
                               "TIMEOUT: no `hello` with the token came");
    else if (alarm == NET_ALARM_MESSAGE)
        net_connection_dismiss(connection, (net_ticket){0},
                               "TIMEOUT: a message was left unfinished");
    else if (alarm == NET_ALARM_ENDED)
        net_connection_dismiss(connection, connection->call.ticket,
                               "TIMEOUT: the client hung up during a step");
    else if (alarm == NET_ALARM_FULL)
        dismiss_as_full(connection, (net_ticket){0});
    else if (alarm == NET_ALARM_OUTPUT && !reads && connection->phase == NET_OPEN)
        net_connection_dismiss_slow(connection);
    else if (alarm == NET_ALARM_LEAVING && (!reads || connection->server->stopping))
        connection->phase = NET_BROKEN;
    net_connection_wake(connection);
}

static net_alarm alarm_for(const net_connection *connection) {
    return connection->phase != NET_OPEN                       ? NET_ALARM_LEAVING
           : !connection->guest                                ? NET_ALARM_FULL
           : !connection->trusted                              ? NET_ALARM_HELLO
           : connection->ended && connection->call.stepping    ? NET_ALARM_ENDED
           : net_connection_is_clogged(connection)             ? NET_ALARM_OUTPUT
           : connection->starved && connection->input.size > 0 ? NET_ALARM_MESSAGE
                                                               : NET_ALARM_NONE;
}

static void set_alarm(net_connection *connection) {
    net_alarm alarm = alarm_for(connection);
    bool afresh =
        connection->progressed && (alarm == NET_ALARM_MESSAGE || alarm == NET_ALARM_OUTPUT);
    connection->progressed = false;
    if (alarm == connection->alarm && !afresh)
        return;
    connection->alarm = alarm;
    connection->alarm_output = net_connection_queued(connection);
    if (alarm == NET_ALARM_NONE)
        uv_timer_stop(&connection->timer);
    else
        uv_timer_start(&connection->timer, on_alarm,
                       alarm >= NET_ALARM_FULL ? NET_GRACE : NET_PATIENCE, 0);
}

static void on_allocate(uv_handle_t *socket, size_t suggested, uv_buf_t *into) {
    (void)suggested;
    net_server *server = socket->loop->data;
    *into = uv_buf_init(server->incoming, sizeof server->incoming);
}

static void on_read(uv_stream_t *socket, ssize_t count, const uv_buf_t *bytes) {
    net_connection *connection = socket->data;
    if (count == UV_EOF)
        connection->ended = true;
    else if (count < 0 || (connection->phase == NET_OPEN && !connection->ended &&
                           !rs_buffer_append(&connection->input, bytes->base, (size_t)count)))
        connection->phase = NET_BROKEN;
    /* libuv reads again at once after a full buffer, which would make for many turns in a row. */
    if (count == (ssize_t)bytes->len || connection->awake) {
        uv_read_stop(socket);
        connection->reading = false;
        net_connection_wake(connection);
    } else {
        serve(connection);
    }
}

static void set_reading(net_connection *connection) {
    bool wanted = !connection->ended && connection->input.size <= NET_MAX_MESSAGE;
    if (wanted && !connection->reading)
        uv_read_start(&connection->socket.stream, on_allocate, on_read);
    else if (!wanted && connection->reading)
        uv_read_stop(&connection->socket.stream);
    connection->reading = wanted;
}

/* To close a socket that has unread input resets it, which may wipe out the last words. So a client
 * that is dismissed gets the end of the stream, and a moment to hang up first. */
static void serve(net_connection *connection) {
    connection->serving = true;
    if (connection->phase == NET_OPEN)
        take_calls(connection);
    if (connection->phase != NET_OPEN)
        let_go(connection);
    connection->serving = false;
    net_connection_send(connection);

    bool sent = connection->phase == NET_LEAVING && net_connection_queued(connection) == 0;
    if (connection->phase == NET_BROKEN || (sent && connection->ended)) {
        if (!connection->awake) /* else it is still in line, and goes on that turn */
            hang_up(connection);
        return;
    }
    if (sent && !connection->shut)
        uv_shutdown(&connection->shutdown, &connection->socket.stream, NULL);
    connection->shut |= sent;
    set_reading(connection);
    set_alarm(connection);
}

/* A peer that vanishes without a word must not keep its player for long. */
static void tune(uv_tcp_t *tcp) {
    uv_tcp_nodelay(tcp, 1);
    uv_tcp_keepalive(tcp, 1, KEEPALIVE_SECONDS);
#ifdef TCP_USER_TIMEOUT
    uv_os_fd_t socket;
    if (uv_fileno((uv_handle_t *)tcp, &socket) == 0)
        setsockopt(socket, IPPROTO_TCP, TCP_USER_TIMEOUT, &(int){UNACKNOWLEDGED_MILLISECONDS},
                   sizeof(int));
#endif
}

/* Those that are not let in, or are on their way out, must not use up the files either. */
static void shed_oldest(net_server *server) {
    net_connection *oldest = NULL;
    for (net_connection *each = server->connections; each; each = each->next)
        oldest = !each->guest && !each->awake ? each : oldest;
    if (!oldest)
        return;
    if (oldest->phase == NET_OPEN) {
        net_rpc_notice(&oldest->output, NULL, "LIMIT: the server is full");
        net_connection_send(oldest);
    }
    oldest->phase = NET_BROKEN;
    serve(oldest);
}

void net_connection_accept(net_server *server) {
    if (server->connection_count >= server->max_guests + NET_SPARE_CONNECTIONS)
        shed_oldest(server);
    net_connection *connection = calloc(1, sizeof *connection);
    if (!connection) {
        /* libuv offers no other connection until this one is accepted. */
        server->config.tell("out of memory, and so stopping");
        server->signalled = server->lost = true;
        return;
    }
    bool is_unix = server->config.address.is_unix;
    if (is_unix)
        uv_pipe_init(&server->loop, &connection->socket.pipe, 0);
    else
        uv_tcp_init(&server->loop, &connection->socket.tcp);
    uv_timer_init(&server->loop, &connection->timer);
    connection->socket.handle.data = connection->timer.data = connection;
    connection->server = server;
    connection->link = &server->connections;
    connection->next = server->connections;
    if (connection->next)
        connection->next->link = &connection->next;
    server->connections = connection;
    server->connection_count++;
    connection->trusted = !server->config.token;
    connection->heard_at = uv_now(&server->loop);
    connection->guest = server->guest_count < server->max_guests;
    server->guest_count += connection->guest;

    if (uv_accept(&server->listener.stream, &connection->socket.stream) < 0)
        connection->phase = NET_BROKEN;
    else if (!is_unix)
        tune(&connection->socket.tcp);
    serve(connection);
}
