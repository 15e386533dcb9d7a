// For CPUs: one work-item, since a pick is over before a second core would hear of it. The rows'
// nominees play a tournament, so the best is at the root and a new one replays only its own path.
// The root is picked if its score has not changed; either way its row is searched again, eight
// pixels at a time, in those blocks of BLOCK columns that may hold its best.

#include "board.h"

// Node 1 is the root, node i has the children 2i and 2i + 1, and row r is the leaf rows + r.
INLINE void replay(__global Exact* tree, int node) {
    tree[node] = tree[2 * node + outranks(tree[2 * node + 1], tree[2 * node])];
}

INLINE float largest(float8 values) {
    const float4 four = max(values.lo, values.hi);
    return max(max(four.x, four.y), max(four.z, four.w));
}

// Stores the float scores of a block of a row, and gives the top one. They leave out the row's own
// ratio, so that a pick in the row outdates only one block.
INLINE float score_block(Board board, int row, int block) {
    const __global float* down = board.ratios + line_through(board, 1, row, 0);
    const __global float* falling = board.ratios + line_through(board, 2, row, 0);
    const __global float* rising = board.ratios + line_through(board, 3, row, 0);
    const __global char* set = (const __global char*)board.image + pixel_at(board, row, 0);
    const size_t end = min((block + 1) * BLOCK, board.columns);
    size_t at = block * BLOCK;
    // Scores are not negative, so their bits order as integers, whose maximum is the quicker.
    int8 tops = 0;
    for (; at + 8 <= end; at += 8) {
        const float8 product =
            vload8(0, down + at) * vload8(0, falling + at) * vload8(0, rising + at);
        const int8 score = as_int8(product) & ~convert_int8(vload8(0, set + at));
        vstore8(as_float8(score), 0, board.scores + at);
        tops = max(tops, score);
    }
    float top = largest(as_float8(tops));
    for (; at < end; ++at) {
        board.scores[at] = unless_set(board, row, at, down[at] * falling[at] * rising[at]);
        top = max(top, board.scores[at]);
    }
    return top;
}

INLINE Exact best_of_block(Board board, int row, int block, float threshold, Exact best) {
    const int last = min((block + 1) * BLOCK, board.columns);
    // No score is above 1.
    for (int first = block * BLOCK; first < last && best.numerator != best.denominator;
         first += 16) {
        const int end = min(first + 16, last);
        if (end == first + 16 && !any(vload16(0, board.scores + first) >= threshold)) {
            continue;
        }
        for (int column = first; column < end; ++column) {
            if (board.scores[column] >= threshold) {
                const Exact scored = exact_score(board, row, column);
                best = outranks(scored, best) ? scored : best;
            }
        }
    }
    return best;
}

// A block's old top score is a bound. The search starts where the row's best was, since a high
// score found early rules out the most blocks.
INLINE Exact best_of_row(Board board, int row, int column, __global float* all_bounds) {
    Exact best = {0, 1, NO_PIXEL};
    if (board.ratios[row] == 0.0f) {
        return best;
    }
    const int blocks = (board.columns + BLOCK - 1) / BLOCK, start = column / BLOCK;
    __global float* bounds = all_bounds + (size_t)row * blocks;
    bounds[start] = score_block(board, row, start);
    float threshold = max(bounds[start] * NEAR_SHARE, FLT_MIN);
    for (int block = 0; block < blocks; ++block) {
        if (bounds[block] >= threshold && block != start) {
            bounds[block] = score_block(board, row, block);
            threshold = max(threshold, bounds[block] * NEAR_SHARE);
        }
    }
    for (int block = 0; block < blocks; ++block) {
        if (bounds[block] >= threshold) {
            best = best_of_block(board, row, block, threshold, best);
        }
    }
    return best;
}

__kernel void reconstruct(BOARD_PARAMETERS, __global Exact* tree, __global float* bounds) {
    const Board board = BOARD;
    for (int row = 0; row < rows; ++row) {
        tree[rows + row] = best_of_row(board, row, 0, bounds);
    }
    for (int node = rows - 1; node > 0; --node) {
        replay(tree, node);
    }
    while (tree[1].numerator != 0) {
        const int row = tree[1].pixel / columns;
        const int column = tree[1].pixel % columns;
        // Any pick on one of the pixel's lines has lowered its denominator.
        if (exact_score(board, row, column).denominator == tree[1].denominator) {
            place(board, row, column);
        }
        tree[rows + row] = best_of_row(board, row, column, bounds);
        for (int node = (rows + row) / 2; node > 0; node /= 2) {
            replay(tree, node);
        }
    }
}
