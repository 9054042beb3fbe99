/* Which part of the world a renderer shows. */
#ifndef VIEWER_ART_VIEW_H
#define VIEWER_ART_VIEW_H

#include <SDL.h>

/* The world's point (x, y) falls on the top-left corner of `area`. Nothing outside it is drawn. */
typedef struct art_view {
    double x, y;   /* px */
    double zoom;   /* the renderer's pixels for each px; whole numbers keep pixel art even */
    SDL_Rect area; /* in the renderer's pixels */
} art_view;

/* Draws a part of a texture with its top-left at the world's (x, y), and each texel `side` px wide.
 * Only the texels in view are scaled, so a close zoom costs no more than a wide one. */
void art_show(SDL_Renderer *renderer, const art_view *view, SDL_Texture *texture, SDL_Rect part,
              double x, double y, double side);

#endif
