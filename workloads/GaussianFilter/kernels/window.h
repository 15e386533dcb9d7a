// An item's walk down its column of words. The stage defines `row_pass`, and what its results must
// be multiplied by as ROW_PASS_UNIT.

// Adds one row to the TAPS results that it is a tap of, and gives the one that this finishes. Each
// multiply-add writes to the next register along, so the window slides without a move.
INLINE float4 slide(float4* window, float4 row_sums) {
    const float4 finished = window[0] + weights[TAPS - 1] * ROW_PASS_UNIT * row_sums;
#pragma unroll
    for (int i = 1; i < TAPS - 1; ++i) {
        window[i - 1] = window[i] + weights[TAPS - 1 - i] * ROW_PASS_UNIT * row_sums;
    }
    window[TAPS - 2] = weights[0] * ROW_PASS_UNIT * row_sums;
    return finished;
}

// Four rows a turn give a GPU more to overlap, while the registers last.
#if !ON_CPU && RADIUS <= 8
#define UNROLL_ROWS _Pragma("unroll 4")
#else
#define UNROLL_ROWS _Pragma("unroll 1")
#endif

// Gives the row pass of `span`, while the span of row y is on its way to take its place.
INLINE float4 take_row(uint* span, __global const uchar* image, int x, int y, int width, int height,
                       bool inside) {
    uint next[SPAN_WORDS];
    load_span(next, image, row_start(y, width, height), x, width, inside);
    const float4 row_sums = row_pass(span);
#pragma unroll
    for (int i = 0; i < SPAN_WORDS; ++i) {
        span[i] = next[i];
    }
    return row_sums;
}

INLINE void walk(__global const uchar* image, __global uchar* blurred, int width, int height,
                 int rows, bool inside) {
    const int x = 4 * get_global_id(0);
    const int top = tile_row() * rows;
    const int bottom = min(top + rows, height);
    if (x >= width) {
        return;
    }
    float4 window[TAPS - 1];
#pragma unroll
    for (int i = 0; i < TAPS - 1; ++i) {
        window[i] = make_float4(0, 0, 0, 0);
    }
    uint span[SPAN_WORDS];
    load_span(span, image, row_start(top - RADIUS, width, height), x, width, inside);
    // The first rows finish nothing. In one loop with the rest they would put a branch around each
    // store, and NVIDIA's OpenCL then starts a row's loads only just before it needs them.
    UNROLL_ROWS
    for (int y = top - RADIUS; y < top + RADIUS; ++y) {
        slide(window, take_row(span, image, x, y + 1, width, height, inside));
    }
    UNROLL_ROWS
    for (int y = top; y < bottom; ++y) {
        const float4 row_sums = take_row(span, image, x, y + RADIUS + 1, width, height, inside);
        store_word(slide(window, row_sums), blurred + (long)y * width, x, width);
    }
}

// A warp whose items took different paths would wait for both in every row, so a whole group picks.
__kernel GROUP_SIZE(GROUP, 1) void blur(__global const uchar* restrict image,
                                        __global uchar* restrict blurred, int width, int height,
                                        int rows) {
    const int left = 4 * GROUP * get_group_id(0);
    if (spans_inside(left, left + 4 * GROUP, width)) {
        walk(image, blurred, width, height, rows, true);
    } else {
        walk(image, blurred, width, height, rows, false);
    }
}
