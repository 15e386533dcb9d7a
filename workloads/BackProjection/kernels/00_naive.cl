// The plain translation. For each pick the device scores every pixel, the host fetches all the
// scores and finds the best, and a second launch sets it. Nearly all of the time goes into moving
// scores that are looked at once, while the device waits.

#include "score_all.h"

__kernel void place_one(BOARD_PARAMETERS, uint pixel) {
    const Board board = BOARD;
    place(board, pixel / columns, pixel % columns);
}
