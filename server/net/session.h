/* A session: one world of the served level, with its players, its clock and its logs. */
#ifndef RS_NET_SESSION_H
#define RS_NET_SESSION_H

#include "net/controls.h"
#include "net/recording.h"
#include "net/watch.h"

typedef struct net_seat {
    net_connection *holder; /* NULL while it is free */
    net_controls controls;
} net_seat;

struct net_session {
    net_server *server;
    char name[NET_MAX_NAME + 1];
    rs_arena *arena;
    rs_world *world;
    net_seat seats[RS_MAX_PLAYERS];
    int32_t player_count, stepper_count;
    bool started; /* somebody has joined */
    bool paused, ticking;
    bool steppers_wait; /* for the disk */
    net_clock clock;
    uint64_t lost, told_at; /* time that the clock has given up untold, and when it last told */
    uv_timer_t timer;       /* for the next tick or flush */
    uint64_t timer_at;
    net_recording recording;
    net_watcher *watchers;
};

/* For a valid name that is not in use. */
net_session *net_session_open(net_server *server, const char *name, rs_error *error);
net_session *net_session_find(const net_server *server, const char *name);

/* False, with no wait begun, if its log could not be ended. */
bool net_session_close(net_session *session, net_log_wait *wait, rs_error *error);

/* RS_NO_PLAYER asks for any. The connection gives up the seat that it had. */
bool net_session_join(net_session *session, net_connection *connection, int32_t player,
                      rs_error *error);
void net_session_leave(net_connection *connection);

/* Whether its ticks come from `step`, and not from the clock. */
static inline bool net_session_is_stepped(const net_session *session) {
    return session->server->config.lockstep || session->paused;
}

/* Runs up to `ticks` ticks, stopping at the deadline or for the disk, and returns how many. */
int64_t net_session_step(net_session *session, int64_t ticks, uint64_t deadline);

/* Starts or stops the clock. Call it after any change to who is there, or to `paused`. */
void net_session_review(net_session *session);

/* Tells the operator and the watchers. */
void net_session_tell(net_session *session, net_news news, const char *code, const char *text);

/* Tells the players and the watchers of the recording's problem. */
void net_session_tell_loss(net_session *session);
void net_session_wake_steppers(net_session *session);

#endif
