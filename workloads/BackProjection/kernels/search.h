// How a work-group of GROUP items finds a row's best pixel, and the best of the rows. Both take two
// rounds: agree on the top float score, then let the pixels near it compete exactly.

#include "board.h"
#include "warp.h"

// The items that search one row together: a whole number of warps, or the group.
#if defined(TEAM) && TEAM < GROUP
#define LANES TEAM
#else
#define LANES GROUP
#endif

// The columns whose loads an item has in flight together.
#define BATCH (LANES <= 128 ? 8 : 1024 / LANES)

typedef struct {
    uint top;  // a float's bits, which order as the float does when it is not negative
    uint winner;
} Contest;

INLINE void open_contest(LOCAL_POINTER Contest* contest, bool leader) {
    if (leader) {
        contest->top = 0;
        contest->winner = NO_PIXEL;
    }
    barrier(ALL_MEMORY);
}

// Gives the least score that may still win, which is above zero. `items` share the contest; where
// those are the whole group, the compiler merges a warp's updates by itself.
INLINE float agree_on_threshold(LOCAL_POINTER Contest* contest, float mine, int items) {
    if (mine > 0.0f && items < GROUP) {
        warp_atomic_max(&contest->top, as_uint(mine));
    } else if (mine > 0.0f) {
        atomic_max(&contest->top, as_uint(mine));
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    return max(as_float(contest->top) * NEAR_SHARE, FLT_MIN);
}

// Replaces the winner so far if this pixel outranks it. A lone contender needs no exact score.
INLINE void compete(Board board, LOCAL_POINTER Contest* contest, int row, int column) {
    uint expected = NO_PIXEL;
    while (true) {
        const uint rival = atomic_cmpxchg(&contest->winner, expected, pixel_at(board, row, column));
        if (rival == expected ||
            !outranks(exact_score(board, row, column),
                      exact_score(board, rival / board.columns, rival % board.columns))) {
            return;
        }
        expected = rival;
    }
}

// Each stage defines this.
INLINE float score_of(Board board, int row, int column);

// The two highest scores of one item's columns.
typedef struct {
    float first;
    float second;
    int column;  // of the first
} Podium;

// A whole batch has fixed offsets, which cost no instructions. In the other, columns past the end
// score the last one again, and do not count.
INLINE void scan_batch(Board board, int row, int start, bool whole, Podium* podium) {
#pragma unroll
    for (int step = 0; step < BATCH; ++step) {
        const int column = start + step * LANES;
        const bool counts = whole || column < board.columns;
        const float score = score_of(board, row, counts ? column : board.columns - 1) * counts;
        podium->column = score > podium->first ? column : podium->column;
        podium->second = max(podium->second, min(podium->first, score));
        podium->first = max(podium->first, score);
    }
}

INLINE Podium scan_columns(Board board, int row, int lane) {
    Podium podium = {0.0f, 0.0f, 0};
    const int columns = row < board.rows ? board.columns : 0;
    int first = 0;
#pragma unroll 1
    for (; first + BATCH * LANES <= columns; first += BATCH * LANES) {
        scan_batch(board, row, first + lane, true, &podium);
    }
    if (first + lane < columns) {
        scan_batch(board, row, first + lane, false, &podium);
    }
    return podium;
}

// This item's team renews the nominee of `row`. All items of the group must make this call; a team
// with nothing to do passes a row past the last.
INLINE void search_row(Board board, int row, LOCAL_POINTER Contest* contest) {
    const int lane = (uint)get_local_id(0) % LANES;
    open_contest(contest, lane == 0);
    const Podium mine = scan_columns(board, row, lane);
    const float threshold = agree_on_threshold(contest, mine.first, LANES);
    if (mine.second >= threshold) {
#pragma unroll 1
        for (int column = lane; column < board.columns; column += LANES) {
            if (score_of(board, row, column) >= threshold) {
                compete(board, contest, row, column);
            }
        }
    } else if (mine.first >= threshold) {
        compete(board, contest, row, mine.column);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (lane == 0 && row < board.rows) {
        const int column = contest->top ? contest->winner - pixel_at(board, row, 0) : 0;
        const Nominee nominee = {as_float(contest->top), column};
        board.nominees[row] = nominee;
    }
}

// Each item looks after one row in every GROUP. That is seldom many, so unrolling would only cost.
#define FOR_MY_ROWS(row, board) \
    _Pragma("unroll 1") for (int row = get_local_id(0); row < board.rows; row += GROUP)

INLINE float my_top_nominee(Board board) {
    float top = 0.0f;
    FOR_MY_ROWS(row, board) {
        top = max(top, board.nominees[row].score);
    }
    return top;
}

// The best of the nominees that are not stale, or NO_PIXEL.
INLINE uint find_best(Board board, LOCAL_POINTER Contest* contest) {
    open_contest(contest, get_local_id(0) == 0);
    const float mine = my_top_nominee(board);
    const float threshold = agree_on_threshold(contest, mine, GROUP);
    if (mine >= threshold) {
        FOR_MY_ROWS(row, board) {
            const Nominee nominee = board.nominees[row];
            if (nominee.score >= threshold) {
                compete(board, contest, row, nominee.column);
            }
        }
    }
    barrier(ALL_MEMORY);
    return contest->winner;
}

// Finds that pixel and sets it.
INLINE uint pick_best(Board board, LOCAL_POINTER Contest* contest) {
    const uint pixel = find_best(board, contest);
    if (get_local_id(0) == 0 && pixel != NO_PIXEL) {
        place(board, pixel / board.columns, pixel % board.columns);
    }
    barrier(ALL_MEMORY);
    return pixel;
}
