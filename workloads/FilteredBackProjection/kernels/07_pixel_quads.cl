// Two by two pixels share their samples. Their positions are at most cos + sin <= 1.42 apart, so
// they lie on three neighbouring segments: one value and three slopes serve all four, which halves
// the loads. No pixel chooses its segment. Each starts from the shared value, and adds each slope
// times the length that it goes along it, which is zero for a segment that it does not reach.

#include "blocked_filter.h"
#include "plain_filter.h"
#include "symmetry.h"
#include "tiles.h"

#define QUADS (PIXELS / 4)

typedef struct {
    Bundle shared, top_left, top_right, bottom_left, bottom_right;
} Quad;

// NVIDIA's GPUs clamp the result of an addition to this range for free.
INLINE float unit_clamp(float length) {
#if NVIDIA_ARCH
    asm("cvt.sat.f32.f32 %0, %0;" : "+f"(length));
    return length;
#else
    return clamp(length, 0.0f, 1.0f);
#endif
}

// `position` is the bottom left pixel's, the lowest. Lengths count from the sample after it.
INLINE void add_view(Quad* quad, LOCAL_POINTER const Windows* windows, int slot, float position,
                     float cosine, float sine) {
    const int next = (int)position + 1;
    const int entry = slot * WINDOW + next;
    const Bundle before = windows->slopes[entry - 1];
    const Bundle after = windows->slopes[entry];
    const Bundle beyond = windows->slopes[entry + 1];
    quad->shared += windows->values[entry];

    const float start = position - next;   // from -1 to 0
    const float diagonal = cosine + sine;  // from 1 to 1.42
    quad->bottom_left += before * start;
    quad->top_left -= before * unit_clamp(-start - sine);
    quad->top_left += after * unit_clamp(start + sine);
    quad->bottom_right -= before * unit_clamp(-start - cosine);
    quad->bottom_right += after * unit_clamp(start + cosine);
    quad->top_right += after * unit_clamp(start + diagonal);
    quad->top_right += beyond * unit_clamp(start + (diagonal - 1.0f));
}

INLINE void store_pair(Scan scan, __global float* planes, int row, int column, Bundle left,
                       Bundle right) {
    if (row < plane_side(scan) && column < plane_side(scan)) {
#pragma unroll
        for (int k = 0; k < BUNDLE; ++k) {
            *(__global float2*)own_place(scan, planes, k, row, column) =
                make_float2(((const float*)&left)[k], ((const float*)&right)[k]);
        }
    }
}

__kernel GROUP_SIZE(GROUP_WIDTH, GROUP_HEIGHT) void backproject(SCAN_PARAMETERS,
                                                                __global float* planes) {
    __local Windows windows;
    const Scan scan = SCAN;
    // A GPU serves 16-byte loads eight items at a time. As 4 x 2 quads those span at most eight
    // entries, and so never meet in a bank. The group covers 32 x 32 pixels with each of QUADS.
    const int x = 2 * (get_local_id(0) % 4 + get_local_id(1) % 4 * 4);
    const int y = 2 * (get_local_id(0) / 4 + get_local_id(1) / 4 * 8);
    Quad quads[QUADS] = {0.0f};
    for (int first = first_view(scan); first < end_view(scan); first += CHUNK) {
        const int count = load_windows(scan, first, &windows);
        for (int slot = 0; slot < count; ++slot) {
            const float4 view = windows.views[slot];
            const float top = view.z + x * view.x - (y + 1) * view.y;
#pragma unroll
            for (int quad = 0; quad < QUADS; ++quad) {
                add_view(&quads[quad], &windows, slot, top - quad * 32 * view.y, view.x, view.y);
            }
        }
    }
    const int column = get_group_id(0) * GROUP_WIDTH + x;
#pragma unroll
    for (int quad = 0; quad < QUADS; ++quad) {
        const int row = get_group_id(1) * TILE_HEIGHT + quad * 32 + y;
        const Quad sums = quads[quad];
        store_pair(scan, planes, row, column, sums.shared + sums.top_left,
                   sums.shared + sums.top_right);
        store_pair(scan, planes, row + 1, column, sums.shared + sums.bottom_left,
                   sums.shared + sums.bottom_right);
    }
}
