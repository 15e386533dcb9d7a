// The sorted points, and a walk over the cells around one of them. Later stages each replace one of
// the functions that are only declared here: a stage defines OWN_<NAME>, includes its parent, and
// gives the new body.

#include "cells.h"

// 32 consecutive keys, with a bit for each that has points.
typedef struct __attribute__((aligned(8))) {
    uint bits, first_point;
} CellWord;

typedef struct {
    Rules rules;
    CellShape shape;
    __global const Point* points;
    __global const uint* keys;
    __global const CellWord* cell_words;  // from 05_cell_directory on
    __global const uint* cell_starts;     // from 05_cell_directory on
    __global const uint* strands;         // from 07_strands on
    __global const Point* boxes;          // 08_box_tree
} Grid;

// A struct of pointers cannot be a kernel's argument, so each kernel puts it together.
#define GRID_PARAMETERS                                                                   \
    Rules rules, CellShape shape, __global const Point *restrict points,                  \
        __global const uint *restrict keys, __global const CellWord *restrict cell_words, \
        __global const uint *restrict cell_starts, __global const uint *restrict strands, \
        __global const Point *restrict boxes
#define GRID \
    { rules, shape, points, keys, cell_words, cell_starts, strands, boxes }

// The points whose keys are from `low` to `high`, which are at most two apart.
RETURNS_STRUCT Span cells_between(const Grid* grid, uint low, uint high);
// A bit for each of up to BATCH points from `first` on, set if it is in reach.
INLINE uint reach_bits(const Grid* grid, Point point, uint first, uint length);
// Adds a span's points in reach to `found`. Past min_points the count need not be exact.
INLINE uint count_in_span(const Grid* grid, Point point, Span span, uint found);
// Whether a count is high enough to stop.
INLINE bool counted_enough(const Grid* grid, uint found);
// Where in a span point i starts to count. The part before that comes second.
INLINE uint count_start(const Grid* grid, Span span, uint i);
// Moves a span's end down to its last point in reach. Without one, empties it and gives false.
INLINE bool find_last(const Grid* grid, Point point, Span* span);
// The first of the points up to i that are known to share its fate; it stands for them in the sets.
INLINE uint strand_start(const Grid* grid, uint i);
// Whether a span is worth a call of pass_joined.
INLINE bool is_long(Span span);
// Moves `end` down past points that have nothing to add to the set of `root`, if it can.
INLINE uint pass_joined(const Grid* grid, __global uint* parents, uint root, uint end);

// Three cells in a row have consecutive keys, so their points are one span.
typedef struct {
    uint key, highest_key;
    uint row, centre;
    bool wraps;  // the last row had a cell at the other end of the keys
} Walk;

// The cells around point i, less rows that lie wholly above `highest_key`.
RETURNS_STRUCT Walk walk_around(const Grid* grid, uint i, uint highest_key) {
    const Walk walk = {grid->keys[i], highest_key, 0, 0, false};
    return walk;
}

// 0, 1, -1: the point's own row comes first, since it has the most neighbours.
INLINE uint shift_of(uint place) {
    return place == 2 ? ~0u : place;
}

// The key of a row's middle cell. The row's number holds a digit of base 3 for each axis.
INLINE uint centre_of_row(const CellShape* shape, uint key, uint row) {
    FOR_GRID_AXES(k, 1) {
        key += shift_of(k + 1 < MOST_AXES ? row % 3 : row) * shape->stride[k];
        row /= 3;
    }
    return key & shape->key_mask;
}

// Finds the next span that has points, if there is one.
INLINE bool next_span(const Grid* grid, Walk* walk, Span* span) {
    const CellShape* shape = &grid->shape;
    uint rows = 1;
    FOR_GRID_AXES(k, 1) {
        rows *= k < shape->axes ? 3 : 1;
    }
    while (walk->wraps || walk->row < rows) {
        uint low, high;
        if (walk->wraps) {
            low = high = ~walk->centre & shape->key_mask;
            walk->wraps = false;
        } else {
            walk->centre = centre_of_row(shape, walk->key, walk->row);
            low = max(walk->centre, 1u) - 1;
            high = min(walk->centre, shape->key_mask - 1) + 1;
            walk->wraps = high - low < 2;
            ++walk->row;
        }
        if (low <= walk->highest_key) {
            *span = cells_between(grid, low, high);
            if (span->begin < span->end) {
                return true;
            }
        }
    }
    return false;
}
