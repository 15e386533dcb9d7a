// Cells a little wider than eps, so that a point's neighbours lie in the 3 x 3 x 3 around its own.
// A cell's key is the sum of its place along each axis times a stride, wrapped to a number of keys
// that depends only on the count of points. The extent of the points therefore costs nothing. Far
// cells that share a key cost a few distance tests and change no result.

#include "points.h"

// Mirrors CellShape in cell_shape.hpp.
typedef struct {
    double per_side;  // 1 / side
    double period;    // 2^32 sides
    uint key_mask;
    uint axes;       // of the grid
    uint stride[6];  // the first is 1
    uint axis[6];    // the coordinate that each of them follows
} CellShape;

#define MOST_AXES (WIDTH < 6 ? WIDTH : 6)
#define FOR_GRID_AXES(k, first) _Pragma("unroll") for (uint k = first; k < MOST_AXES; ++k)

// The points from `begin` up to `end` in sorted order.
typedef struct {
    uint begin, end;
} Span;

// A coordinate in cells. fmod is exact, so a huge value loses no digit that matters.
INLINE double in_cells(const CellShape* shape, double x) {
    return (fabs(x) < shape->period ? x : fmod(x, shape->period)) * shape->per_side;
}

INLINE uint cell_along(const CellShape* shape, __global const REAL* row, uint k) {
    return k < shape->axes ? (uint)(long)floor(in_cells(shape, row[shape->axis[k]])) : 0;
}

INLINE uint key_of(const CellShape* shape, __global const REAL* row) {
    uint key = 0;
    FOR_GRID_AXES(k, 0) {
        key += cell_along(shape, row, k) * shape->stride[k];
    }
    return key & shape->key_mask;
}

// The points whose keys are from `low` to `high`, by binary search.
RETURNS_STRUCT Span search_keys(__global const uint* keys, uint count, uint low, uint high) {
    Span span = {0, 0};
    for (uint step = 0x80000000u >> clz(count); step > 0; step /= 2) {
        span.begin += span.begin + step <= count && keys[span.begin + step - 1] < low ? step : 0;
        span.end += span.end + step <= count && keys[span.end + step - 1] <= high ? step : 0;
    }
    return span;
}
