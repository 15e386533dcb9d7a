// A tree without pointers over the sorted points. A box of level k bounds 8^k of them that start at
// a multiple of 8^k, and is two Points: its low corner and its high one.

#include "cells.h"

#define LEVEL_BITS 3

INLINE uint box_size(uint level) {
    return 1u << (LEVEL_BITS * level);
}

// The level of the largest box that ends before point `end`.
INLINE uint largest_level(uint end) {
    return (31 - clz((end & (0 - end)) | (end == 0))) / LEVEL_BITS;
}

// Levels lie one after another, and all of them take at most count / 7 boxes.
INLINE uint box_at(uint count, uint level, uint end) {
    const uint level_start = (count - (count >> (LEVEL_BITS * (level - 1)))) / (box_size(1) - 1);
    return 2 * (level_start + (end >> (LEVEL_BITS * level)) - 1);
}

// Rounding keeps order, so no point of a box tests nearer or farther than these two do.
RETURNS_STRUCT Point nearest_in_box(Point point, __global const Point* box) {
    const Point low = box[0], high = box[1];
    FOR_EACH_AXIS(axis) {
        point.x[axis] = clamp(point.x[axis], low.x[axis], high.x[axis]);
    }
    return point;
}

RETURNS_STRUCT Point farthest_in_box(Point point, __global const Point* box) {
    const Point low = box[0], high = box[1];
    FOR_EACH_AXIS(axis) {
        const double x = point.x[axis];
        point.x[axis] = x - low.x[axis] > high.x[axis] - x ? low.x[axis] : high.x[axis];
    }
    return point;
}

__kernel void build_boxes(uint count, __global const Point* points, uint level,
                          __global Point* boxes) {
    const uint index = get_global_id(0);
    if (index >= count / box_size(level)) {
        return;
    }
    const uint begin = index * box_size(level), end = begin + box_size(level);
    Point low = points[begin], high = low;
    for (uint part_end = end; part_end > begin; part_end -= box_size(level - 1)) {
        __global const Point* part =
            level == 1 ? points + part_end - 1 : boxes + box_at(count, level - 1, part_end);
        FOR_EACH_AXIS(axis) {
            low.x[axis] = min(low.x[axis], part[0].x[axis]);
            high.x[axis] = max(high.x[axis], part[level == 1 ? 0 : 1].x[axis]);
        }
    }
    boxes[box_at(count, level, end)] = low;
    boxes[box_at(count, level, end) + 1] = high;
}

#define CURVE_AXES (WIDTH < 16 ? WIDTH : 16)

// Writes one half of each point's 64-bit place on a Z curve, which runs through the point's own
// cell along the grid's axes and through the extent of all points along any others.
__kernel void make_curve_keys(Rules rules, CellShape shape, __global const REAL* coordinates,
                              __global const double* lowest, __global const double* highest,
                              uint high_half, __global uint* keys, __global const uint* order) {
    const uint i = get_global_id(0);
    if (i >= rules.count) {
        return;
    }
    const Point point = load_point(&rules, coordinates, order[i]);
    uint fractions[CURVE_AXES];
#pragma unroll
    for (uint axis = 0; axis < CURVE_AXES; ++axis) {
        bool on_grid = WIDTH <= 3 || axis >= rules.dimensions;
        FOR_GRID_AXES(k, 0) {
            on_grid |= k < shape.axes && axis == shape.axis[k];
        }
        const double x = point.x[axis];
        const double cells = in_cells(&shape, x);
        const double fraction =
            on_grid ? cells - floor(cells) : (x - lowest[axis]) / (highest[axis] - lowest[axis]);
        fractions[axis] = (uint)(fmin(fraction, 1.0) * 0xffffffffu);
    }
    uint key = 0;
#pragma unroll
    for (uint bit = 0; bit < 32; ++bit) {
        const uint high = fractions[bit % CURVE_AXES] << bit / CURVE_AXES;
        const uint low = fractions[(bit + 32) % CURVE_AXES] << (bit + 32) / CURVE_AXES;
        key |= ((high_half ? high : low) & 0x80000000u) >> bit;
    }
    keys[i] = key;
}
