/* Making a client's calls: who may, how often, with what, and the order of the replies. */
#include "net/calls.h"

#include "net/methods.h"
#include "net/session.h"

static void reply(net_connection *connection, rs_buffer *into, net_ticket ticket,
                  net_outcome outcome, rs_error *error) {
    rs_buffer *result = &connection->server->result;
    bool done = outcome == NET_DONE && (!result->failed || NET_NO_MEMORY(error));
    if (ticket.wanted && connection->phase == NET_OPEN) {
        if (done)
            net_rpc_result(into, ticket.id, result);
        else
            net_rpc_error(into, ticket.id, error->text);
    }
    net_buffer_empty(result);
}

void net_abandon_call(net_connection *connection) {
    net_pending *call = &connection->call;
    if (call->stepping && call->session) {
        call->session->stepper_count--;
        net_session_review(call->session);
    }
    net_log_wait_cancel(&call->wait);
    *call = (net_pending){0};
}

void net_continue_call(net_connection *connection, uint64_t deadline) {
    net_pending *call = &connection->call;
    rs_error error;
    net_outcome outcome = call->finish ? call->finish(connection, deadline, &error) : NET_PENDING;
    if (outcome == NET_PENDING)
        return;
    reply(connection, &connection->output, call->ticket, outcome, &error);
    if (connection->held.size > 0 && connection->phase == NET_OPEN)
        rs_buffer_append(&connection->output, connection->held.bytes, connection->held.size);
    rs_buffer_free(&connection->held);
    net_abandon_call(connection);
}

/* A player who marks must not lose control until the disk has caught up. */
bool net_may_overtake(const net_request *request) {
    return rs_wire_is(request->method, "input");
}

static const net_method *find_method(const msgpack_object *name, rs_error *error) {
    for (const net_method *method = net_methods; method->name; method++)
        if (rs_wire_is(name, method->name))
            return method;
    net_word word = net_word_of(name);
    rs_suggestion suggestion = {.wrong = word.text};
    for (const net_method *method = net_methods; method->name; method++)
        rs_suggest(&suggestion, method->name);
    rs_refuse_name(error, "method", &suggestion);
    rs_fail(error, "UNKNOWN_METHOD: %s", error->text);
    return NULL;
}

static const net_method *admit(net_params *params, const net_request *request) {
    const net_method *method = find_method(request->method, params->error);
    if (method && !params->connection->trusted && !(method->flags & NET_GREETS)) {
        rs_fail(params->error, "UNAUTHORIZED: this server has a token; call `hello` with it first");
        return NULL;
    }
    return method && net_params_read(params, request->params, method->keys,
                                     method->flags & NET_GREETS)
               ? method
               : NULL;
}

/* A client that makes the ticks may make them as fast as its turns allow. */
static bool is_free(const net_method *method, const net_params *params) {
    const net_session *session = method->flags & NET_DRIVES ? net_param_session(params) : NULL;
    return session && net_session_is_stepped(session);
}

static net_outcome attempt(net_connection *connection, const net_request *request,
                           rs_error *error) {
    net_params params = {.connection = connection, .ticket = request->ticket, .error = error};
    const net_method *method = admit(&params, request);
    if ((method && is_free(method, &params)) ||
        net_ration_take(&connection->calls, connection->heard_at * NET_MILLISECOND,
                        NET_SECOND / NET_CALLS_PER_SECOND, NET_CALL_BURST))
        return method ? method->run(&params) : NET_FAILED;
    rs_fail(error, "RATE_LIMIT: a connection may make %d calls a second, and %d at once",
            NET_CALLS_PER_SECOND, NET_CALL_BURST);
    return NET_FAILED;
}

void net_call(net_connection *connection, const net_request *request, uint64_t deadline) {
    rs_error error;
    bool overtakes = connection->call.finish != NULL;
    connection->heard_at = uv_now(&connection->server->loop);
    net_outcome outcome = attempt(connection, request, &error);
    if (outcome == NET_PENDING) {
        connection->call.ticket = request->ticket;
        net_continue_call(connection, deadline);
        return;
    }
    if (!overtakes)
        net_abandon_call(connection); /* whatever a call that failed had set up */
    reply(connection, overtakes ? &connection->held : &connection->output, request->ticket, outcome,
          &error);
    if (connection->new_watch)
        net_watchers_flush(connection->new_watch);
    connection->new_watch = NULL;
}
