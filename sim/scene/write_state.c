/* Writing a scene's starting state. */
#include <string.h>

#include "core/turn.h"
#include "scene/write.h"

/* The fields of one body that are to be written, by their place in its kind. */
typedef struct chosen {
    const rs_kind *kind;
    bool given[RS_MAX_FIELDS];
    int32_t values[RS_MAX_FIELDS];
} chosen;

#define PLACE_OF(field) ((int32_t)(offsetof(rs_body, field) / sizeof(int32_t)))

static const int32_t *create(rs_world *trial, int32_t id, const chosen *body) {
    rs_setting fields[RS_MAX_FIELDS];
    int32_t count = 0;
    for (int32_t i = 0; i < body->kind->field_count; i++)
        if (body->given[i])
            fields[count++] = (rs_setting){body->kind->fields[i].name, body->values[i]};
    rs_body_create(trial, id, (int32_t)(body->kind - trial->level->scene->game->kinds.items),
                   fields, count);
    return rs_words_of(trial, id);
}

/* A log names every field. Those that follow from the body's place are left out, so that moving
 * it in the file does not leave it with the old spawn point, or grounded in the air. */
static void drop_implied(rs_world *trial, int32_t id, chosen *body) {
    size_t size = (size_t)body->kind->field_count * sizeof(int32_t);
    int32_t wanted[RS_MAX_FIELDS];
    chosen fewer = *body;
    memcpy(wanted, create(trial, id, body), size);
    for (int32_t i = PLACE_OF(h) + 1; i < body->kind->field_count; i++)
        fewer.given[i] = false;
    const int32_t *got = create(trial, id, &fewer);
    for (int32_t i = 0; i < body->kind->field_count; i++)
        fewer.given[i] = body->given[i] && (fewer.given[i] || got[i] != wanted[i]);
    if (memcmp(create(trial, id, &fewer), wanted, size) == 0)
        *body = fewer;
}

static void write_both(rs_writing *out, chosen *body, const char *key, int32_t first) {
    if (!body->given[first] || !body->given[first + 1] || rs_kind_field(body->kind, key, NULL) >= 0)
        return;
    rs_emit_vec(out, key, (rs_vec){body->values[first], body->values[first + 1]});
    body->given[first] = body->given[first + 1] = false;
}

static void write_body(rs_writing *out, const rs_placement *placement, int32_t next_id,
                       rs_world *trial) {
    const rs_game *game = out->scene->game;
    rs_error cause;
    int32_t kind = rs_game_kind(game, placement->kind, &cause);
    if (kind < 0) {
        rs_emit_failure(out, cause.text, "");
        return;
    }
    chosen body = {.kind = &game->kinds.items[kind]};
    for (int32_t i = 0; i < placement->fields.count; i++) {
        int32_t place = rs_kind_field(body.kind, placement->fields.items[i].name, NULL);
        if (place >= 0) {
            body.given[place] = true;
            body.values[place] = placement->fields.items[i].value;
        }
    }
    if (body.kind->def.round && body.given[PLACE_OF(h)]) /* the core takes its width for both */
        body.values[PLACE_OF(h)] = body.values[PLACE_OF(w)];
    if (trial)
        drop_implied(trial, placement->id, &body);
    rs_emit_map(out, NULL, RS_IN_LINE);
    if (placement->id != next_id)
        rs_emit_integer(out, "id", placement->id);
    rs_emit_text(out, "kind", placement->kind);
    write_both(out, &body, "at", PLACE_OF(x));
    write_both(out, &body, "size", PLACE_OF(w));
    write_both(out, &body, "velocity", PLACE_OF(vx));
    for (int32_t i = 0; i < body.kind->field_count; i++)
        if (body.given[i])
            rs_emit_field(out, body.kind->fields[i].name, body.kind->fields[i].unit,
                          body.values[i]);
    rs_emit_map_end(out);
}

static void write_bodies(rs_writing *out) {
    const rs_scene *scene = out->scene;
    rs_world *trial = scene->resumed || scene->game->stand_in
                          ? NULL
                          : rs_world_new(out->scratch, rs_level_new(out->scratch, scene, NULL));
    rs_emit_list(out, "bodies", RS_ON_LINES);
    for (int32_t i = 0; i < scene->bodies.count; i++)
        write_body(out, &scene->bodies.items[i], i ? scene->bodies.items[i - 1].id + 1 : 0, trial);
    rs_emit_list_end(out);
}

static void write_world(rs_writing *out) {
    bool begun = false;
    for (const rs_field *field = rs_world_fields; field < rs_world_fields + RS_WORLD_WORDS;
         field++) {
        const rs_setting *given = rs_settings_find(&out->scene->world_fields, field->name);
        if (!given || given->value == field->initial)
            continue;
        if (!begun)
            rs_emit_map(out, "world", RS_IN_LINE);
        begun = true;
        rs_emit_field(out, field->name, field->unit, given->value);
    }
    if (begun)
        rs_emit_map_end(out);
}

/* Only for what has gained a field since the log was recorded. */
static void write_hashed(rs_writing *out) {
    const rs_game *game = out->scene->game;
    const rs_kind world = {.fields = rs_world_fields, .field_count = RS_WORLD_WORDS};
    bool begun = false;
    for (int32_t i = -1; i < game->kinds.count; i++) {
        const rs_kind *kind = i < 0 ? &world : &game->kinds.items[i];
        const rs_names *hashed = rs_scene_hashed(out->scene, kind->def.name);
        const char *names[RS_MAX_FIELDS];
        rs_names kept = {names, 0, 0};
        for (int32_t j = 0; hashed && j < kind->field_count; j++)
            if (rs_name_index(hashed->items, hashed->count, kind->fields[j].name) >= 0)
                names[kept.count++] = kind->fields[j].name;
        if (!hashed || kept.count == kind->field_count)
            continue;
        if (!begun)
            rs_emit_list(out, "hashed", RS_ON_LINES);
        begun = true;
        rs_emit_map(out, NULL, RS_IN_LINE);
        if (kind->def.name)
            rs_emit_text(out, "kind", kind->def.name);
        rs_emit_names(out, "fields", &kept);
        rs_emit_map_end(out);
    }
    if (begun)
        rs_emit_list_end(out);
}

void rs_write_state(rs_writing *out) {
    if (out->scene->first_tick != 0)
        rs_emit_integer(out, "first_tick", out->scene->first_tick);
    if (out->scene->resumed)
        rs_emit_plain(out, "resumed", "true");
    write_world(out);
    write_bodies(out);
    write_hashed(out);
}
