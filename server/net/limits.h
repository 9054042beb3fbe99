/* Every limit of the server. docs/protocol.md states them. */
#ifndef RS_NET_LIMITS_H
#define RS_NET_LIMITS_H

enum {
    NET_PROTOCOL = 1,

    NET_MAX_CONNECTIONS = 2048,
    NET_SPARE_CONNECTIONS = 32, /* past the limit, kept only until they are told so */
    NET_MAX_SESSIONS = 512,
    NET_MAX_WATCHERS = 2048,
    NET_MAX_NAME = 64,
    NET_MAX_STEP = 100000000,
    NET_TOKEN_TRIES = 3,
    NET_CALLS_PER_SECOND = 2000,
    NET_CALL_BURST = 10000
};

/* Bytes. */
enum {
    NET_MAX_MESSAGE = 64 << 10,
    NET_MAX_NOTE = 4 << 10,
    NET_MAX_RECORDS = 32 << 10, /* the `data` of one notification */
    NET_MAX_OUTPUT = 8 << 20,
    NET_MAX_TOTAL_OUTPUT = 128 << 20, /* past this, each connection gets only the next */
    NET_SCARCE_OUTPUT = 64 << 10,
    NET_MAX_UNWRITTEN = 128 << 20, /* of all logs together */
    NET_STEP_UNWRITTEN = 1 << 20,  /* of one; past this, `step` waits for the disk */
    NET_LOG_SIZE = 64 << 20        /* besides its header */
};

/* Milliseconds. */
enum {
    NET_PATIENCE = 10000, /* for `hello`, the rest of a message, or output to be read */
    NET_GRACE = 2000,     /* for a connection that is on its way out */
    NET_IDLE = 5000,      /* before a bystander's place may go to a newcomer */
    NET_CATCH_UP = 250,
    NET_FLUSH = 500,
    NET_RETRY = 2000,
    NET_LOG_TIME = 3600000
};

/* Nanoseconds for which one session or connection may keep the others waiting. */
enum { NET_SLICE = 500000 };

#endif
