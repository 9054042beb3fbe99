/* A session's logs, one after another: flushing, rolling over, and starting again after a failure.
 */
#ifndef RS_NET_RECORDING_H
#define RS_NET_RECORDING_H

#include "net/log_file.h"
#include "restep/log.h"

typedef struct net_recording {
    rs_recorder *recorder; /* this and the file are NULL between a failure and the next try */
    net_log_file *file;
    uint32_t number;
    int64_t last_tick;           /* that the present log may hold */
    uint64_t flush_at, retry_at; /* by the loop's clock; the first is 0 with nothing to flush */
    bool down;                   /* from a failure until a new log is on disk */
    rs_error problem;            /* the last, as clients are told it */
} net_recording;

/* Opens a recorder of the session as it is now, whose bytes go to `write`. */
rs_recorder *net_recorder_open(net_session *session,
                               bool (*write)(void *context, const void *bytes, size_t size),
                               void *context, rs_error *error);

/* Starts a log if there is none and it is time to try. False if there still is none. */
bool net_recording_ensure(net_session *session);

void net_recording_before_tick(net_session *session);
void net_recording_after_ticks(net_session *session);
void net_recording_flush(net_session *session);

/* Each is false if there is no log. Otherwise `wait`, if there is one, begins. */
bool net_recording_await(net_session *session, net_log_wait *wait);
bool net_recording_mark(net_session *session, const char *note, net_log_wait *wait);
bool net_recording_close(net_session *session, net_log_wait *wait);

#endif
