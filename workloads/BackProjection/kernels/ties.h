// For when more pixels share the top score than a pool holds. Ties go by their place, so one walk
// down the image sets each pixel that still has that score when the walk reaches it.

#include "lazy.h"

// `threshold` is just under the float score of `best`, the first of those pixels.
INLINE void sweep_ties(Board board, uint best, float threshold, LOCAL_POINTER uint* next) {
    Exact top = exact_score(board, best / board.columns, best % board.columns);
    top.pixel = NO_PIXEL;
    int row = best / board.columns, start = best % board.columns;
    while (row < board.rows) {
        if (get_local_id(0) == 0) {
            *next = NO_PIXEL;
        }
        barrier(ALL_MEMORY);
        const int column = start + get_local_id(0);
        if (column < board.columns && score_of(board, row, column) >= threshold &&
            outranks(exact_score(board, row, column), top)) {
            atomic_min(next, column);
        }
        barrier(ALL_MEMORY);
        const uint found = *next;
        if (found == column) {
            place(board, row, column);
        }
        barrier(ALL_MEMORY);
        start = found == NO_PIXEL ? start + GROUP : found + 1;
        while (row < board.rows &&
               (start >= board.columns || board.nominees[row].score < threshold)) {
            ++row;
            start = 0;
        }
    }
}
