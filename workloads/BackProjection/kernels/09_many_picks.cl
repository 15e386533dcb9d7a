// Most picks need not wait for one another. A pixel that outranks all others on its four lines will
// be picked before any of them, and no pick elsewhere changes its score. So all such pixels can be
// set at once, and the image is the same. The whole device gathers the best thousand or so pixels,
// and one group plays rounds among them (pool.h): two launches then make about a hundred picks.

#include "pool.h"
#include "ties.h"

// How the next pool is gathered. It starts as zeros: all rows are searched and nothing is gathered.
typedef struct {
    float bar;
    float depth;  // how far the bar lies under the top score, in powers of two
    uint size;    // the pixels that reached the bar, which may be more than a pool holds
} Intake;

#define FIRST_DEPTH 0.5f
#define LEAST_DEPTH (4 * (1 - NEAR_SHARE))  // leaves the top clearly above the bar
#define MOST_DEPTH 3.0f

// A row's old best score is a bound, so rows under the bar are left as they are.
__kernel GROUP_SIZE(LANES, 1) void nominate(BOARD_PARAMETERS, __global Intake* intake,
                                            __global uint* pixels) {
    __local Contest contest;
    const Board board = BOARD;
    const int row = get_group_id(0);
    const float bar = intake->bar;
    if (fabs(nominees[row].score) < bar) {
        return;
    }
    search_row(board, row, &contest);
    if (bar > 0.0f && as_float(contest.top) >= bar) {
        for (int column = get_local_id(0); column < columns; column += LANES) {
            const uint entry =
                score_of(board, row, column) >= bar ? atomic_inc(&intake->size) : POOL;
            if (entry < POOL) {
                pixels[entry] = pixel_at(board, row, column);
            }
        }
    }
}

// Aims at half a pool. The count grows much faster than the depth, so the change is damped.
INLINE float next_depth(Intake last) {
    const float change = exp2(0.35f * log2(POOL / 2 / (float)max(last.size, 1u)));
    return clamp(last.depth * min(change, 2.0f), LEAST_DEPTH, MOST_DEPTH);
}

__kernel GROUP_SIZE(GROUP, 1) void pick(BOARD_PARAMETERS, __global uint* last_pick,
                                        __global Intake* intake, __global const uint* pixels) {
    __local Pool pool;
    __local Contest contest;
    __local uint next_tie;
    const Board board = BOARD;
    const Intake last = *intake;
    open_contest(&contest, get_local_id(0) == 0);
    const float threshold = agree_on_threshold(&contest, my_top_nominee(board), GROUP);
    const float top = as_float(contest.top);
    const bool fits = last.size <= POOL;
    if (fits && last.size > 0) {
        load_pool(board, &pool, pixels, last.size, last.bar);
        play_rounds(board, &pool, last.size, last.bar);
    }
    const bool tied = !fits && last.depth == LEAST_DEPTH && threshold >= last.bar;
    if (tied) {
        barrier(CLK_LOCAL_MEM_FENCE);
        sweep_ties(board, find_best(board, &contest), threshold, &next_tie);
    }
    if (get_local_id(0) == 0) {
        const bool first = last.bar == 0.0f;
        const float depth = first ? FIRST_DEPTH : next_depth(last);
        const float ceiling = fits && !first ? min(top, last.bar) : top;
        const Intake next = {max(ceiling * exp2(-depth), FLT_MIN), depth, 0};
        *intake = next;
        *last_pick = top > 0.0f ? 0 : NO_PIXEL;
    }
}
