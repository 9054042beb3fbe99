/* Building the seeded rooms. */
#include "workload.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { SOLID_PERCENT = 12, SEGMENTS = 2000, SHORTEST = 16, LONGEST = 64 };

void *allocate(int count, int size) {
    void *memory = calloc((size_t)count + 1, (size_t)size);
    if (!memory) {
        perror("bench");
        exit(2);
    }
    return memory;
}

static int roll(uint64_t *dice, int low, int high) {
    *dice = *dice * 6364136223846793005U + 1442695040888963407U;
    return low + (int)((*dice >> 32) * (uint64_t)(high - low + 1) >> 32);
}

void intent_choose(intent *held, int count, uint64_t *dice) {
    for (int i = 0; i < count; i++) {
        int bits = roll(dice, 0, 31);
        held[i] = (intent){bits & 7 ? (bits & 8 ? 1 : -1) : 0, bits & 16};
    }
}

/* Returns how many cells it made solid. */
static int fill(workload *load, int left, int top, int width, int height) {
    int count = 0;
    for (int row = top; row < top + height && row < load->rows; row++) {
        for (int column = left; column < left + width && column < load->columns; column++) {
            count += !load->cells[row * load->columns + column];
            load->cells[row * load->columns + column] = 1;
        }
    }
    return count;
}

static void lay_tiles(workload *load, uint64_t *dice) {
    int columns = load->columns, rows = load->rows;
    int solid = fill(load, 0, 0, columns, 1) + fill(load, 0, rows - 1, columns, 1);
    solid += fill(load, 0, 0, 1, rows) + fill(load, columns - 1, 0, 1, rows);
    while (!load->marbles && solid < columns * rows * SOLID_PERCENT / 100) {
        int left = roll(dice, 1, columns - 2), top = roll(dice, 1, rows - 2);
        solid += roll(dice, 0, 3) ? fill(load, left, top, roll(dice, 3, 10), 1)
                                  : fill(load, left, top, 1, roll(dice, 2, 4));
    }
}

/* Each run of cells in a row is a box, or lengthens the box of the same width above it. */
static void merge_tiles(workload *load) {
    int *above = allocate(load->columns, sizeof *above);
    load->boxes = allocate(load->columns * load->rows / 2, sizeof(pair));
    for (int row = 0; row < load->rows; row++) {
        for (int column = 0; column < load->columns; column++) {
            int left = column;
            while (column < load->columns && load->cells[row * load->columns + column])
                column++;
            pair box = {{left * TILE, row * TILE}, {column * TILE, (row + 1) * TILE}};
            pair *last = &load->boxes[above[left]];
            if (column == left)
                continue;
            if (last->from.x == box.from.x && last->to.x == box.to.x && last->to.y == box.from.y)
                last->to.y = box.to.y;
            else
                load->boxes[above[left] = load->box_count++] = box;
        }
    }
    free(above);
}

static spot any_cell_centre(const workload *load, uint64_t *dice) {
    double x = roll(dice, 1, load->columns - 2) + 0.5;
    return (spot){x * TILE, (roll(dice, 1, load->rows - 2) + 0.5) * TILE};
}

static void lay_segments(workload *load, uint64_t *dice) {
    load->segments = allocate(SEGMENTS, sizeof(pair));
    while (load->marbles && load->segment_count < SEGMENTS) {
        spot from = any_cell_centre(load, dice);
        double angle = roll(dice, 0, 359) * M_PI / 180, length = roll(dice, SHORTEST, LONGEST);
        load->segments[load->segment_count++] = (pair){
            from, {round(from.x + length * cos(angle)), round(from.y + length * sin(angle))}};
    }
}

static bool is_free(const workload *load, spot at) {
    for (const pair *line = load->segments; line < load->segments + load->segment_count; line++) {
        spot way = {line->to.x - line->from.x, line->to.y - line->from.y};
        spot off = {at.x - line->from.x, at.y - line->from.y};
        double part = (way.x * off.x + way.y * off.y) / (way.x * way.x + way.y * way.y);
        part = part < 0 ? 0 : part > 1 ? 1 : part;
        if (hypot(off.x - part * way.x, off.y - part * way.y) < RADIUS + 1)
            return false;
    }
    return !load->cells[(int)(at.y / TILE) * load->columns + (int)(at.x / TILE)];
}

workload workload_new(bool marbles, int columns, int rows, int body_count) {
    uint64_t dice = 1;
    workload load = {marbles, columns, rows, allocate(columns * rows, 1),
                     .starts = allocate(body_count, sizeof(spot))};
    lay_tiles(&load, &dice);
    merge_tiles(&load);
    lay_segments(&load, &dice);
    while (load.body_count < body_count) {
        load.starts[load.body_count] = any_cell_centre(&load, &dice);
        load.body_count += is_free(&load, load.starts[load.body_count]);
    }
    return load;
}

void workload_free(workload *load) {
    free(load->cells);
    free(load->boxes);
    free(load->segments);
    free(load->starts);
}
