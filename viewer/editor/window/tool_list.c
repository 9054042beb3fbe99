/* The column of tools, each with its picture and its key. */
#include <math.h>

#include "editor/window/state.h"

static point near(point centre, double x, double y) {
    return (point){centre.x + x, centre.y + y};
}

static rect box_near(point centre, double x, double y, double w, double h) {
    return (rect){centre.x + x, centre.y + y, w, h};
}

static void draw_corners(const canvas *on, point centre, const point *corners, int count,
                         colour ink) {
    point placed[8];
    for (int i = 0; i < count; i++)
        placed[i] = near(centre, corners[i].x, corners[i].y);
    canvas_polygon(on, placed, count, ink);
}

#define CORNERS(...) \
    (const point[]){__VA_ARGS__}, (int)(sizeof((const point[]){__VA_ARGS__}) / sizeof(point))

void editor_draw_icon(const canvas *on, point at, int32_t tool, colour ink) {
    switch (tool) {
    case TOOL_PAINT:
        canvas_line(on, near(at, -2, 2), near(at, 6, -6), 3.5, ink);
        draw_corners(on, at, CORNERS({-7, 7}, {-5, 1.5}, {-1.5, 5}), ink);
        break;
    case TOOL_FILL:
        for (int i = 0; i < 4; i++)
            canvas_fill(on, box_near(at, i % 2 ? 1 : -7, i < 2 ? 1 : -7, 6, 6), ink);
        break;
    case TOOL_ERASE:
        draw_corners(on, at, CORNERS({-3, -2}, {2, -7}, {8, -1}, {3, 4}), ink);
        draw_corners(on, at, CORNERS({-4, -1}, {2, 5}, {0, 7}, {-4, 7}, {-8, 3}), faded(ink, 0.5));
        break;
    case TOOL_SELECT:
        canvas_dashed_frame(on, box_near(at, -7, -7, 14, 14), 1.5, 2.8, ink);
        break;
    case TOOL_SOLID:
        canvas_fill(on, box_near(at, -7, -6, 14, 12), ink);
        break;
    case TOOL_SLOPE:
        draw_corners(on, at, CORNERS({-7, 6}, {7, -6}, {7, 6}), ink);
        break;
    case TOOL_ONE_WAY:
        canvas_fill(on, box_near(at, -7, -6, 14, 3), ink);
        canvas_arrow(on, near(at, 0, 7), near(at, 0, -2), 1.5, ink);
        break;
    case TOOL_PLATFORM:
        canvas_fill(on, box_near(at, -7, -6, 14, 5), ink);
        canvas_arrow(on, near(at, -7, 4), near(at, 7, 4), 1.5, ink);
        break;
    case TOOL_HAZARD:
        draw_corners(on, at, CORNERS({-8, 6}, {-4, -5}, {0, 5}, {4, -5}, {8, 6}), ink);
        break;
    case TOOL_GOAL:
        canvas_fill(on, box_near(at, -5, -7, 2, 14), ink);
        draw_corners(on, at, CORNERS({-3, -7}, {7, -3}, {-3, 1}), ink);
        break;
    default:
        draw_corners(on, at, CORNERS({0, -7}, {6, 0}, {0, 7}, {-6, 0}), ink);
    }
}

static void draw_row(editor *self, rect row, int32_t tool) {
    const canvas *on = &self->on;
    tool_sort sort = editor_tool(self, tool);
    bool is_chosen = tool == self->tool;
    if (is_chosen || widget_is_hovered(self, row))
        canvas_rounded(on, row, 5, is_chosen ? faded(THEME_ACCENT, 0.24) : THEME_RAISED);
    point icon = {row.x + 17, round(row.y + row.h / 2)};
    if (tool < TOOL_BODY) {
        editor_draw_icon(on, icon, tool, sort.ink);
    } else {
        rect own = self->figures[tool - TOOL_BODY].box;
        double zoom = fmin(1, 16 / fmax(own.w, own.h));
        figure_draw(
            self, tool - TOOL_BODY,
            box_near(icon, -own.w * zoom / 2, -own.h * zoom / 2, own.w * zoom, own.h * zoom), row,
            1);
    }
    canvas_print(on, near(icon, 17, 0),
                 (pen){is_chosen ? FONT_BOLD : FONT_TEXT, THEME_TEXT, ALIGN_LEFT, row.w - 56},
                 "%c%s", SDL_toupper(*sort.name), sort.name + 1);
    canvas_text(on, (point){row.x + row.w - 13, icon.y},
                (pen){.font = FONT_SMALL, .ink = THEME_MUTED, .align = ALIGN_CENTRE}, sort.key);
    widget_target(self, row, editor_choose_tool, tool);
}

/* In a low window the rows close up, and the headings go. */
void editor_draw_tools(editor *self) {
    enum { HEADINGS = 3, HEADING = 34, ROW = 30, LEAST_WITH_HEADINGS = 24 };
    rect area = self->parts.tools;
    int32_t count = editor_tool_count(self);
    bool has_headings = area.h >= HEADINGS * HEADING + count * LEAST_WITH_HEADINGS;
    double height = fmin(ROW, floor((area.h - 8 - has_headings * HEADINGS * HEADING) / count));
    double y = area.y + (has_headings ? 0 : 4);
    for (int32_t tool = 0; tool < count; tool++, y += height) {
        const char *heading = tool == TOOL_PAINT   ? "Tools"
                              : tool == TOOL_SOLID ? "Shapes"
                              : tool == TOOL_BODY  ? "Bodies"
                                                   : NULL;
        if (heading && has_headings) {
            widget_heading(self, (point){area.x + 12, y + 21}, heading);
            y += HEADING;
        }
        draw_row(self, (rect){area.x + 6, y, area.w - 13, height}, tool);
    }
}
