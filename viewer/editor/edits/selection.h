/* Choosing things in a map, and changing what is chosen. Only open layers take part. A platform and
 * the line that is its path are always chosen together. */
#ifndef VIEWER_EDITOR_SELECTION_H
#define VIEWER_EDITOR_SELECTION_H

#include "editor/document/changes.h"

/* A filled cell, or an object. Its layer is NULL for nothing. */
typedef struct pick {
    map_layer *layer;
    int32_t index; /* of an object; -1 for a cell */
    cell at;
    uint32_t gid;
} pick;

/* Objects are marked in the document. Clear it before an undo, or a change of layers. */
typedef struct selection {
    document *document;
    rs_buffer cells; /* picks */
} selection;

/* selection.c */

/* The topmost thing at a place, in one layer, or in any for NULL. Lines count within `reach`. */
pick pick_at(const document *map, const map_layer *only, point at, double reach);

void selection_clear(selection *self);
void selection_add(selection *self, pick thing);
void selection_add_area(selection *self, rect area);
bool selection_has(const selection *self, pick thing);

static inline size_t selection_cell_count(const selection *self) {
    return self->cells.size / sizeof(pick);
}

static inline pick *selection_cells(const selection *self) {
    return (pick *)(void *)self->cells.bytes;
}

/* Steps through the chosen objects, from the top down. Start with a zeroed pick. */
bool selection_next_object(const selection *self, pick *walk);

static inline map_object *picked_object(pick thing) {
    return &thing.layer->objects.items[thing.index];
}

/* How many things are chosen. `bounds` may be NULL. */
int64_t selection_measure(const selection *self, rect *bounds);

/* The id of the object that is this one's path, or 0. */
int32_t path_of_object(const rs_map_object *object);

/* transform.c */

void selection_erase(selection *self, edit *making);

/* Cells go by the nearest whole number of cells. With `copy`, the copies become the selection. */
void selection_move(selection *self, edit *making, point by, bool copy);

/* Mirrors it in place. `flip` is RS_FLIP_X or RS_FLIP_Y. */
void selection_flip(selection *self, edit *making, uint32_t flip);

/* Adds to the speed of each chosen platform. False if there is none. */
bool selection_change_speed(selection *self, edit *making, double by);

/* Drags a point of the outline of an unturned box, polygon or line. */
void object_reshape(edit *making, pick thing, int32_t handle, point to);

#endif
