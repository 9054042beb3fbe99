/* Making a client's calls: who may, how often, with what, and the order of the replies. */
#ifndef RS_NET_CALLS_H
#define RS_NET_CALLS_H

#include "net/connection.h"

/* Replies now, or leaves the call pending. */
void net_call(net_connection *connection, const net_request *request, uint64_t deadline);

/* Whether a call may be made while another waits for the disk. Its reply still comes after. */
bool net_may_overtake(const net_request *request);

/* Each does nothing without a pending call. */
void net_continue_call(net_connection *connection, uint64_t deadline);
void net_abandon_call(net_connection *connection);

#endif
