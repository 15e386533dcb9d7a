// For CPUs: two neighbouring pixels from one table entry and wide multiply-adds. With the left one
// a fraction u along a segment, and the right one a cosine further on,
//     left = value + slope u        right = left + offset + bend max(u, 1 - cosine)
// where `bend` is how much steeper the next segment is. An entry holds these four terms for a
// bundle. Positions are in fixed point, so the upper word is the entry and the lower word the
// fraction, and a step to the next pair is an integer addition. The caches do what local memory
// did: an item takes a whole tile, CHUNK views at a time, with no barriers.

#include "blocked_filter.h"
#include "symmetry.h"

#define PAIRS (16 / BUNDLE)  // of a row, whose sums stay in eight registers

// Eight lanes hold the weights of two or four terms, which are alternately one and the fraction.
#if BUNDLE == 4
typedef float16 Terms;
#define ALTERNATE(a, b) (a, a, a, a, b, b, b, b)
#define LAST_TERM(a, b) (a, a, a, a, b, b, b, b)
#define WEIGHTS(lanes, floors) (float16)(lanes, max(lanes, floors))
#else
typedef float8 Terms;
#define ALTERNATE(a, b) (a, a, b, b, a, a, b, b)
#define LAST_TERM(a, b) (a, a, a, a, a, a, b, b)
#define WEIGHTS(lanes, floors) max(lanes, floors)
#endif

// Entry `reach` of a view's row is the segment under the axis. Fractions count from the middle of
// a segment, since the lower word is read as a signed number.
__kernel void tabulate(SCAN_PARAMETERS, __global float* planes, __global Terms* table, int reach) {
    const Scan scan = SCAN;
    const View view = views[get_global_id(0)];
    const float cosine = view.direction.x;
    table += get_global_id(0) * 2 * reach;
    const int start = (int)(center >> 32) - reach;
    Bundle left = bundle_at(scan, view, start);
    Bundle right = bundle_at(scan, view, start + 1);
    for (int entry = 0; entry < 2 * reach; ++entry) {
        const Bundle beyond = bundle_at(scan, view, start + entry + 2);
        const Bundle slope = right - left;
        const Bundle bend = beyond - right - slope;
        table[entry] = (Terms)((left + right) * 0.5f, slope / FIXED_ONE,
                               slope * cosine - bend * (0.5f - cosine), bend / FIXED_ONE);
        left = right;
        right = beyond;
    }
}

// A view's positions over a tile, counted from the start of the table.
typedef struct {
    uint8 lane_step;
    float8 floors;
    ulong corner;
    ulong right;  // by two pixels
    ulong up;
} Walk;

INLINE Walk walk_of(Scan scan, int number, int reach, int top, int left) {
    const View view = scan.views[number];
    const long first_entry = (2L * number + 1) * reach - (scan.center >> 32);
    const Walk walk = {(uint8)ALTERNATE(0, 8u * view.fixed.x),
                       (float8)LAST_TERM(-FIXED_ONE, (0.5f - view.direction.x) * FIXED_ONE),
                       fixed_position_of(scan, top, left, view) + ((ulong)first_entry << 32),
                       8L * view.fixed.x, 4L * view.fixed.y};
    return walk;
}

INLINE void add_run(__global const Terms* table, const Walk* walks, int count, int y, int x,
                    Bundle* totals) {
    Terms sums[PAIRS] = {0.0f};
    for (const Walk* walk = walks; walk < walks + count; ++walk) {
        ulong position = walk->corner + x / 2 * walk->right - y * walk->up;
        uint8 lanes = (uint8)ALTERNATE(1, (uint)position - (1u << 31));
#pragma unroll
        for (int pair = 0; pair < PAIRS; ++pair) {
            const float8 weights = convert_float8(as_int8(lanes));
            sums[pair] += table[position >> 32] * WEIGHTS(weights, walk->floors);
            position += walk->right;
            lanes += walk->lane_step;
        }
    }
#pragma unroll
    for (int pair = 0; pair < PAIRS; ++pair) {
        const Bundle left = sums[pair].lo.lo + sums[pair].lo.hi;
        totals[2 * pair] += left;
        totals[2 * pair + 1] += left + sums[pair].hi.lo + sums[pair].hi.hi;
    }
}

__kernel void backproject(SCAN_PARAMETERS, __global float* planes, __global const Terms* table,
                          int reach) {
    const Scan scan = SCAN;
    const int left = get_global_id(0) * TILE;
    const int top = get_global_id(1) * TILE;
    const int width = min(TILE, plane_side(scan) - left);
    const int height = min(TILE, plane_side(scan) - top);
    Bundle totals[TILE * TILE] = {0.0f};
    for (int first = first_view(scan); first < end_view(scan); first += CHUNK) {
        const int count = min(CHUNK, end_view(scan) - first);
        Walk walks[CHUNK];
        for (int slot = 0; slot < count; ++slot) {
            walks[slot] = walk_of(scan, first + slot, reach, top, left);
        }
        for (int y = 0; y < height; ++y) {
            for (int x = 0; x < width; x += 2 * PAIRS) {
                add_run(table, walks, count, y, x, &totals[y * TILE + x]);
            }
        }
    }
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            store_bundle(scan, planes, top + y, left + x, totals[y * TILE + x]);
        }
    }
}
