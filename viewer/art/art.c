/* Opening a scene's art, and drawing its parts. */
#include "art/art.h"

#include "art/bodies.h"
#include "art/scenery.h"
#include "art/show.h"
#include "core/number.h"

struct art {
    SDL_Renderer *renderer;
    library library;
    scenery scenery;
    bodies bodies;
};

art *art_open(const art_source *source, SDL_Renderer *renderer) {
    rs_arena *arena = rs_arena_new();
    art *self = arena ? RS_NEW(arena, art, 1) : NULL;
    if (!self) {
        rs_arena_free(arena);
        return NULL;
    }
    self->renderer = renderer;
    self->library = (library){.arena = arena, .source = *source, .shelf.arena = arena};
    bodies_open(&self->bodies, &self->library, renderer);
    if (scenery_open(&self->scenery, &self->library, renderer))
        return self;
    art_close(self);
    return NULL;
}

void art_close(art *self) {
    if (!self)
        return;
    scenery_close(&self->scenery);
    bodies_close(&self->bodies);
    rs_arena_free(self->library.arena);
}

const rs_names *art_warnings(const art *self) {
    return &self->library.warnings;
}

const rs_names *art_files(const art *self) {
    return &self->library.files;
}

const char *art_mistake(const art *self) {
    return self->bodies.mistake;
}

bool art_has_level(const art *self) {
    return self->scenery.complete;
}

static uint8_t between(uint8_t from, uint8_t to, int32_t part, int32_t whole) {
    return (uint8_t)(from + rs_scale(to - from, part, whole));
}

/* In bands, which suit the pixel art and keep a GIF's palette small. */
static void draw_sky(SDL_Renderer *renderer, SDL_Rect port) {
    enum { BANDS = 32 };
    const SDL_Color high = {44, 70, 132, 255}, low = {128, 172, 204, 255};
    for (int32_t band = 0; band < BANDS; band++) {
        int32_t top = port.h * band / BANDS, bottom = port.h * (band + 1) / BANDS;
        SDL_SetRenderDrawColor(renderer, between(high.r, low.r, band, BANDS - 1),
                               between(high.g, low.g, band, BANDS - 1),
                               between(high.b, low.b, band, BANDS - 1), 255);
        if (bottom > top)
            SDL_RenderFillRect(renderer, &(SDL_Rect){port.x, port.y + top, port.w, bottom - top});
    }
}

void art_draw_backdrop(art *self, const camera *view) {
    const rs_map *map = self->scenery.mapped.map;
    SDL_Rect port = show_viewport(view);
    SDL_BlendMode mode;
    SDL_GetRenderDrawBlendMode(self->renderer, &mode);
    SDL_SetRenderDrawBlendMode(self->renderer, SDL_BLENDMODE_NONE);
    if (map && map->background.alpha) {
        SDL_SetRenderDrawColor(self->renderer, map->background.red, map->background.green,
                               map->background.blue, 255);
        SDL_RenderFillRect(self->renderer, &port);
    } else {
        draw_sky(self->renderer, port);
    }
    SDL_SetRenderDrawBlendMode(self->renderer, mode);
}

void art_draw_level(art *self, const camera *view, const rs_world *world) {
    scenery_draw(&self->scenery, view, world);
}

void art_draw_bodies(art *self, const camera *view, const rs_world *world, SDL_Color tint) {
    bodies_draw(&self->bodies, view, world, tint);
}

bool art_has_body(const art *self, const rs_world *world, int32_t id) {
    return bodies_has(&self->bodies, world, id);
}
