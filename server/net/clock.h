/* When each tick is due, and how late ticks have been. Times are nanoseconds. */
#ifndef RS_NET_CLOCK_H
#define RS_NET_CLOCK_H

#include <stdint.h>

#define NET_MILLISECOND UINT64_C(1000000)
#define NET_SECOND (1000 * NET_MILLISECOND)

/* Every deadline is counted from `origin`, so no error adds up. */
typedef struct net_clock {
    uint64_t origin;
    uint32_t ticks, rate; /* `ticks` have begun since then, fewer than `rate` */
} net_clock;

/* The first tick is due one period after `now`. */
net_clock net_clock_start(uint64_t now, int32_t rate);
uint64_t net_clock_due(const net_clock *clock);
void net_clock_advance(net_clock *clock);

/* Gives up whatever it is behind by more than NET_CATCH_UP, and returns that. */
uint64_t net_clock_forgive(net_clock *clock, uint64_t now);

enum { NET_LATENESS_STEP = 100000, NET_LATENESS_STEPS = 2500 };

typedef struct net_lateness {
    uint64_t ticks, worst;
    uint64_t counts[NET_LATENESS_STEPS]; /* the last takes all that is later */
} net_lateness;

void net_lateness_add(net_lateness *lateness, uint64_t late);

/* A time within which this share of the ticks began. */
uint64_t net_lateness_within(const net_lateness *lateness, uint32_t percent);

#endif
