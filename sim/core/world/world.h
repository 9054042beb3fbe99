/* A running world: the state, which is all that a snapshot copies, and the scratch around it. */
#ifndef RS_CORE_WORLD_WORLD_H
#define RS_CORE_WORLD_WORLD_H

#include "core/geometry/box_tree.h"
#include "core/level/level.h"

/* `values` has one bit for each shape, set if it is off, and then a slot for each body id: the
 * body's kind plus 1 (0 for a free id), and its fields. Values that no field uses are zero. In an
 * engine's level, an rs_place for each platform follows. */
typedef struct rs_state {
    int64_t tick;
    uint64_t off_sum; /* the shapes that are off, as the hash counts them */
    int32_t fields[RS_WORLD_FIELD_COUNT];
    int32_t inputs[RS_MAX_PLAYERS][RS_CONTROLS];
    int32_t id_end; /* the highest id in use, plus 1 */
    int32_t values[];
} rs_state;

/* Something that follows a world: a recorder, or the detectors. Any function may be NULL. */
typedef struct rs_observer {
    void (*commanded)(struct rs_observer *self, const rs_command *command); /* once it is done */
    void (*stepped)(struct rs_observer *self);
    void (*restored)(struct rs_observer *self);
    void (*crashed)(struct rs_observer *self); /* in place of `stepped` */
    struct rs_observer *next;
} rs_observer;

/* What the step notes about one body during a tick. It means nothing between ticks. */
typedef struct rs_body_scratch {
    rs_box start;       /* where it was before the platforms moved */
    rs_vec shift;       /* how far they carried and pushed it */
    int32_t ridden;     /* the platform that it stood on: the shape's id plus 1, or 0 for none */
    bool stands;        /* it stood on ground, so its velocity is counted from that ground's */
    rs_vec pressed;     /* on each axis, the side on which a wall or a ceiling pushed it, or 0 */
    bool follows_wedge; /* it has sunk or risen in one that opens or closes */
    bool is_crushed;    /* and so inside a platform, unless it has respawned */
    bool met_goal;
    int32_t hazard; /* that it has met: the shape's id plus 1, or 0 for none */
} rs_body_scratch;

/* The straight legs that a body has taken in its turn, kept until its solver has finished. */
enum { RS_MAX_LEGS = 64 };
typedef struct rs_leg {
    rs_box from;
    rs_vec move;
} rs_leg;

typedef struct rs_path {
    const rs_body *body; /* NULL while no legs are being kept */
    bool has_begun;      /* earlier legs of the turn have been dealt with, for lack of room */
    int32_t count;
    rs_leg legs[RS_MAX_LEGS];
} rs_path;

/* A bot holds the same buttons through a period of ticks. Periods count from 1. */
typedef struct rs_bot {
    int64_t period;
    uint32_t buttons;
} rs_bot;

/* The bodies' ids, those of team 0 first. They are listed on first use in each tick. */
typedef struct rs_teams {
    int32_t *ids;
    int32_t *places; /* by id: its place in `ids` */
    int32_t count;
    int32_t team_zero_count;
    bool others_are_mixed; /* the bodies outside team 0 are of more than one team */
    bool is_current;
} rs_teams;

/* See body_index.h. It lasts until the next step. */
typedef struct rs_body_index {
    rs_box_tree tree;
    bool is_built;
    int64_t scanned; /* bodies, for lack of it */
} rs_body_index;

/* A turn with what only the step needs. Every rs_turn is the first member of one. */
typedef struct rs_turn_frame {
    rs_turn turn;
    const rs_tuned_kind *tuned;
    const rs_call *call;         /* the one that is running; NULL for the solver */
    bool despawned;              /* its body has gone, and another may have its id */
    bool is_relative;            /* rs_turn_solve_relative is running */
    struct rs_turn_frame *outer; /* the turn that spawned this one's body, or NULL */
    int32_t depth;               /* how many frames are outside it */
} rs_turn_frame;

enum { RS_MAX_CONTACTS = 8 };

/* See core/step/rest.h. Zeroed, it fits no turn. */
typedef struct rs_rest {
    /* The causes. */
    uint64_t off_sum;
    rs_box box;
    rs_vec velocity, movement;
    int32_t facing, was_grounded, rate;
    rs_fixed gravity, bounciness, max_slope;
    uint32_t ignore;

    /* The result. */
    rs_vec new_velocity;
    int32_t grounded, wall, hit_ceiling, ground, contact_count;
    rs_vec contacts[RS_MAX_CONTACTS / 2];
} rs_rest;

struct rs_world {
    const rs_level *level;
    rs_state *state;
    int32_t *bodies; /* inside the state */

    rs_vec *offsets; /* of each platform; they follow from the tick, or from the places */
    rs_vec *moves;   /* of each platform, over the last tick */
    rs_fixed
        longest_move; /* that any platform makes in a tick; this and the next, only in a step */
    bool has_corners; /* some platform turns within this tick */
    rs_vec *motions;  /* for rs_list_motions */
    rs_path path;
    rs_body_scratch *scratch; /* by body */
    rs_bot *bots;             /* by body; a cache */
    rs_rest *rests;           /* likewise */
    int64_t bot_period;       /* that this tick is in */
    int32_t lowest_free_id;   /* no id below it is free; a cache */
    rs_teams teams;
    rs_body_index index;
    rs_vec contacts[RS_MAX_CONTACTS];
    rs_turn blank_turn; /* what every turn starts from */

    rs_event *events;
    int32_t event_count;
    int32_t event_room;
    int32_t lost_event_count;

    int32_t acting;       /* the body whose turn it is, or -1 */
    rs_turn_frame *frame; /* the innermost; NULL unless a step or a spawn is under way */
    int32_t *saved_slot;  /* see rs_save_despawned_slot */
    bool stepping;
    bool observing; /* an observer or the cast sink is running, and may only read */
    rs_cast_sink *sink;
    void *sink_context;
    rs_observer *observers;
    bool is_hasty;    /* see rs_containment */
    bool has_crashed; /* in the tick after this one, which is half done; until a state is loaded */
    rs_crash crash;
    rs_error error; /* why the last call that failed did */
};

/* False, with the world's error, from inside a step, a spawn or an observer, and for NULL. */
static inline bool rs_is_between_ticks(rs_world *world, const char *function) {
    return world &&
           ((!world->frame && !world->observing) ||
            RS_REFUSE(&world->error, function, " was called from inside a step or a command"));
}

/* For an id below the capacity. */
static inline int32_t *rs_slot(const rs_world *world, int32_t id) {
    return world->bodies + (ptrdiff_t)id * world->level->stride;
}

static inline int32_t *rs_values_of(const rs_world *world, int32_t id) {
    return rs_slot(world, id) + 1;
}

static inline rs_body *rs_body_of(const rs_world *world, int32_t id) {
    return (rs_body *)rs_values_of(world, id);
}

/* Where loops over the bodies stop. A new body takes the lowest free id, so the capacity that is
 * not in use lies past this, and costs nothing. */
static inline int32_t rs_id_end(const rs_world *world) {
    return world->state->id_end;
}

/* Zeroes an id's slot, and gives it a kind plus 1, or 0 to free it. */
void rs_reset_slot(rs_world *world, int32_t id, int32_t kind);

/* By platform; only in an engine's level. */
static inline rs_place *rs_places_of(const rs_world *world) {
    return (rs_place *)rs_slot(world, world->level->capacity);
}

/* NULL for a free id. */
static inline const rs_tuned_kind *rs_tuned_kind_of(const rs_world *world, int32_t id) {
    int32_t kind = *rs_slot(world, id);
    return kind ? &world->level->tuned_kinds[kind - 1] : NULL;
}

static inline rs_collider rs_collider_of(const rs_world *world, int32_t id) {
    return (rs_collider){rs_body_box(rs_body_of(world, id)), rs_tuned_kind_of(world, id)->round};
}

static inline bool rs_is_on(const rs_world *world, int32_t shape) {
    return !((uint32_t)world->state->values[(uint32_t)shape / 32] >> (uint32_t)shape % 32 & 1);
}

static inline rs_vec rs_offset_of(const rs_world *world, int32_t shape) {
    int32_t platform = world->level->platform_of[shape];
    return platform < 0 ? (rs_vec){0, 0} : world->offsets[platform];
}

/* How far a shape, or RS_TILES, moved in the last tick. */
static inline rs_vec rs_move_of(const rs_world *world, int32_t shape) {
    int32_t platform = shape < 0 ? -1 : world->level->platform_of[shape];
    return platform < 0 ? (rs_vec){0, 0} : world->moves[platform];
}

/* The velocity of what moves this far in each tick. */
static inline rs_vec rs_velocity_of(const rs_world *world, rs_vec move) {
    return (rs_vec){rs_limit((int64_t)move.x * world->level->rate, RS_MAX_SPEED),
                    rs_limit((int64_t)move.y * world->level->rate, RS_MAX_SPEED)};
}

/* The first body that this player drives, or -1. RS_NO_PLAYER stands for any player. */
int32_t rs_body_of_player(const rs_world *world, int32_t player);

/* Switches a shape with no check. */
void rs_set_switch(rs_world *world, int32_t shape, bool on);

/* Brings the scratch into line with a state that was written from outside the step. */
void rs_world_refresh(rs_world *world);

/* How many of a state's `state_size` bytes are in use. The rest are zero. */
size_t rs_used_state_size(const rs_world *world);

/* Copies in a state of the same level, with no check. It reads only the bytes that are in use. */
void rs_load_state(rs_world *world, const void *state);

/* Adds an event to the step's. False outside a step, and if it is lost for lack of room. */
bool rs_emit(rs_world *world, rs_event event);

/* Tells the sink, which must be set, of a cast. */
void rs_report_cast(const rs_world *world, const rs_cast *cast);

void rs_observe(rs_world *world, rs_observer *observer);
void rs_unobserve(rs_world *world, const rs_observer *observer);

typedef enum rs_notice { RS_COMMANDED, RS_STEPPED, RS_RESTORED, RS_CRASHED } rs_notice;

/* Calls one function of every observer. `command` is for RS_COMMANDED. */
void rs_notify(rs_world *world, rs_notice notice, const rs_command *command);

/* Ends the run with `crash`, which must be filled in, and tells the observers. It is false. */
bool rs_announce_crash(rs_world *world);

/* False, with the world's error, after a crash. */
bool rs_refuse_for_crash(rs_world *world);

/* rs_hash over every field, also where the level comes from a log that lacks some. */
uint32_t rs_hash_all(const rs_world *world);

#endif
