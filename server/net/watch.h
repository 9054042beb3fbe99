/* Watchers: each has a recorder of its own, whose bytes go out as `records` notifications. */
#ifndef RS_NET_WATCH_H
#define RS_NET_WATCH_H

#include "net/server.h"

typedef struct net_watcher net_watcher;

/* Nothing is sent until the next flush, so that the reply to `watch` can come first. */
bool net_watch(net_session *session, net_connection *connection, rs_error *error);

void net_watchers_flush(net_session *session);
void net_watchers_mark(net_session *session, const char *note);
void net_watchers_tell(net_session *session, const char *text);

/* Ends the stream of one connection, or with NULL those of all. */
void net_watchers_close(net_session *session, const net_connection *connection);

#endif
