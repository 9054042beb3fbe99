/* What is queued for a client, and the limit on it; libuv itself would queue without end. */
#include "net/connection.h"

size_t net_connection_queued(const net_connection *connection) {
    return connection->output.size + connection->held.size +
           uv_stream_get_write_queue_size(&connection->socket.stream);
}

static size_t room_of(const net_connection *connection) {
    bool scarce = connection->server->total_output > NET_MAX_TOTAL_OUTPUT;
    return connection->header_size + (scarce ? NET_SCARCE_OUTPUT : NET_MAX_OUTPUT);
}

/* Its calls wait at half of the limit, so that replies alone never cost it what it watches. */
bool net_connection_is_clogged(const net_connection *connection) {
    return net_connection_queued(connection) > room_of(connection) / 2;
}

void net_connection_dismiss_slow(net_connection *connection) {
    rs_buffer_free(&connection->output);
    rs_error words;
    rs_fail(&words,
            "TOO_SLOW: this connection does not read its output, of which the server keeps "
            "at most %d MiB",
            NET_MAX_OUTPUT >> 20);
    net_connection_dismiss(connection, (net_ticket){0}, words.text);
    net_server_tell(connection->server, NET_NEWS_CLIENTS,
                    "dropped a client that did not read its output");
}

rs_buffer *net_connection_outbox(net_connection *connection) {
    if (connection->phase == NET_OPEN && net_connection_queued(connection) > room_of(connection))
        net_connection_dismiss_slow(connection);
    return connection->phase == NET_OPEN ? &connection->output : NULL;
}

static void count_output(net_connection *connection) {
    size_t size = connection->output.size + connection->sending.size + connection->held.size;
    connection->server->total_output += size - connection->counted;
    connection->counted = size;
}

static void break_off(net_connection *connection) {
    connection->phase = NET_BROKEN;
    net_connection_wake(connection);
}

static void on_written(uv_write_t *write, int status) {
    net_connection *connection = write->handle->data;
    rs_buffer_free(&connection->sending);
    if (connection->phase == NET_CLOSED)
        return;
    if (status < 0)
        connection->phase = NET_BROKEN;
    net_connection_wake(connection);
}

static void write_output(net_connection *connection) {
    rs_buffer *output = &connection->output;
    uv_buf_t rest = uv_buf_init((char *)output->bytes, (unsigned)output->size);
    int count = uv_try_write(&connection->socket.stream, &rest, 1);
    if (count < 0 && count != UV_EAGAIN) {
        break_off(connection);
        return;
    }
    size_t sent = count < 0 ? 0 : (size_t)count;
    if (sent == output->size) {
        net_buffer_empty(output);
        return;
    }
    rest = uv_buf_init(rest.base + sent, (unsigned)(output->size - sent));
    connection->sending = *output;
    *output = (rs_buffer){0};
    if (uv_write(&connection->write, &connection->socket.stream, &rest, 1, on_written) < 0)
        break_off(connection);
}

void net_connection_send(net_connection *connection) {
    if (connection->serving || connection->phase >= NET_BROKEN)
        return; /* its turn ends with one send for all */
    if (connection->output.failed || connection->held.failed)
        break_off(connection);
    else if (connection->output.size > 0 && !connection->sending.bytes)
        write_output(connection);
    count_output(connection);
}
