/* The listening socket. */
#ifndef RS_NET_LISTENER_H
#define RS_NET_LISTENER_H

#include "net/server.h"

/* Starts taking connections, and fills in the server's `address`. */
bool net_listen(net_server *server, rs_error *error);

#endif
