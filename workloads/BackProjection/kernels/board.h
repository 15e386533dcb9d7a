// A reconstruction in progress: the counts of its lines, scores from them, and setting a pixel.
// Float scores only narrow the search; pixels within NEAR_SHARE of the top are compared exactly.

#define NO_PIXEL UINT_MAX
#define ALL_MEMORY (CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)

typedef struct __attribute__((aligned(8))) {
    uint unplaced;
    uint unset;
} Line;

// The best pixel of a row when the row was last searched. It is stale once a pick has touched one
// of its lines, and then its score is negated.
typedef struct __attribute__((aligned(8))) {
    float score;
    int column;
} Nominee;

// Where the small arrays lie that every pick reads.
#ifndef HOT
#define HOT __global
#endif

typedef struct {
    int rows;
    int columns;
    __global Line* lines;
    HOT float* ratios;  // unplaced / unset of each line
    HOT Nominee* nominees;
    __global uchar* image;
    __global float* scores;  // of each pixel, in the stages that keep them
} Board;

#define BOARD_PARAMETERS                                                 \
    int rows, int columns, __global Line *lines, __global float *ratios, \
        __global Nominee *nominees, __global uchar *image, __global float *scores
#define BOARD \
    { rows, columns, lines, ratios, nominees, image, scores }

INLINE uint pixel_at(Board board, int row, int column) {
    return (uint)row * board.columns + column;
}

// Directions 0 to 3 are the row, the column, the falling and the rising diagonal.
#define FOR_EACH_DIRECTION(direction) \
    _Pragma("unroll") for (int direction = 0; direction < 4; ++direction)

INLINE int line_through(Board board, int direction, int row, int column) {
    const int sides = board.rows + board.columns;
    return direction == 0   ? row
           : direction == 1 ? board.rows + column
           : direction == 2 ? sides + (board.rows - 1 - row) + column
                            : 2 * sides - 1 + row + column;
}

INLINE float ratio_of(Line line) {
    return (float)line.unplaced / (float)max(line.unset, 1u);
}

INLINE float unless_set(Board board, int row, int column, float score) {
    // A mask, so that no load waits for a branch on another.
    const __global char* set = (const __global char*)board.image + pixel_at(board, row, 0);
    return as_float(as_int(score) & ~(int)set[column]);
}

INLINE float score_from_counts(Board board, int row, int column) {
    float score = 1.0f;
    FOR_EACH_DIRECTION(direction) {
        score *= ratio_of(board.lines[line_through(board, direction, row, column)]);
    }
    return unless_set(board, row, column, score);
}

INLINE float score_from_ratios(Board board, int row, int column) {
    float score = 1.0f;
    FOR_EACH_DIRECTION(direction) {
        score *= board.ratios[line_through(board, direction, row, column)];
    }
    return unless_set(board, row, column, score);
}

// An unset pixel with its score as a fraction.
typedef struct {
    ulong numerator;
    ulong denominator;
    uint pixel;
} Exact;

INLINE Exact exact_score(Board board, int row, int column) {
    Exact exact = {1, 1, pixel_at(board, row, column)};
    FOR_EACH_DIRECTION(direction) {
        const Line line = board.lines[line_through(board, direction, row, column)];
        exact.numerator *= line.unplaced;
        exact.denominator *= line.unset;
    }
    return exact;
}

// A higher score, by 128-bit cross products, or the same score at an earlier pixel.
INLINE bool outranks(Exact a, Exact b) {
    const ulong high_a = mul_hi(a.numerator, b.denominator);
    const ulong high_b = mul_hi(b.numerator, a.denominator);
    const ulong low_a = a.numerator * b.denominator;
    const ulong low_b = b.numerator * a.denominator;
    return high_a != high_b ? high_a > high_b : low_a != low_b ? low_a > low_b : a.pixel < b.pixel;
}

// Sets a pixel. All four loads come first, so that none waits for a store.
INLINE void place(Board board, int row, int column) {
    Line lines[4];
    FOR_EACH_DIRECTION(direction) {
        lines[direction] = board.lines[line_through(board, direction, row, column)];
    }
    FOR_EACH_DIRECTION(direction) {
        const int index = line_through(board, direction, row, column);
        const Line line = {lines[direction].unplaced - 1, lines[direction].unset - 1};
        board.lines[index] = line;
        board.ratios[index] = ratio_of(line);
    }
    board.image[pixel_at(board, row, column)] = 255;
}

__kernel void reset(BOARD_PARAMETERS, __global const Line* start) {
    const int index = get_global_id(0);
    if (index < 3 * (rows + columns) - 2) {
        lines[index] = start[index];
        ratios[index] = ratio_of(start[index]);
    }
    if (index < rows) {
        // No pixel scores above the ratio of its row.
        const Nominee unsearched = {-ratio_of(start[index]), 0};
        nominees[index] = unsearched;
    }
}
