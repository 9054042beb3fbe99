/* A log's file, written on libuv's threads so that the disk never holds up the loop. */
#ifndef RS_NET_LOG_FILE_H
#define RS_NET_LOG_FILE_H

#include "net/server.h"

typedef struct net_log_file net_log_file;

/* Someone who waits for a file. The callbacks here may note what happened, and no more. */
typedef struct net_log_wait {
    void (*wake)(void *context);
    void *context;
    bool durable;       /* it waits for the disk itself, and not only for the system */
    net_log_file *file; /* NULL once the wait is over */
    bool failed;
    char *text; /* then the log's path or the problem, on the heap; NULL without memory */

    uint64_t size;
    struct net_log_wait *next;
} net_log_wait;

/* It is named by the time, the session and the first free number from `number` on, and appears only
 * once all of the first push is in it. `changed` hears of each write, until the file is closed.
 * NULL without memory. */
net_log_file *net_log_file_new(net_server *server, const char *session, uint32_t number,
                               void (*changed)(void *context), void *context);

/* Keeps the bytes for the next push. False once the file has failed. */
bool net_log_file_append(net_log_file *file, const void *bytes, size_t size);
void net_log_file_push(net_log_file *file);

/* Pushes, and waits until all that was appended is written. Not for a file that has failed. */
void net_log_file_await(net_log_file *file, net_log_wait *wait);
void net_log_wait_cancel(net_log_wait *wait);

/* It writes the rest, ends its waits, and frees itself. */
void net_log_file_close(net_log_file *file);

const char *net_log_file_problem(const net_log_file *file); /* NULL while all is well */
bool net_log_file_exists(const net_log_file *file);
bool net_log_file_is_full(const net_log_file *file);

/* Whether whatever can wait for the disk should. If so, `changed` is still to come. */
bool net_log_file_is_behind(const net_log_file *file);

#endif
