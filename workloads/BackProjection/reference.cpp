#include "workloads/BackProjection/reference.hpp"

#include <algorithm>
#include <queue>

namespace bemap::backprojection {

Board::Board(const Problem& problem, std::span<std::uint8_t> image)
    : problem_(&problem), lines_(problem.lines.begin(), problem.lines.end()), image_(image) {
    std::ranges::fill(image_, 0);
}

inline Candidate Board::candidate(std::size_t row, std::size_t column) const {
    const std::size_t pixel = row * problem_->columns + column;
    Candidate scored{image_[pixel] == 0 ? 1U : 0U, 1, pixel};
#pragma GCC unroll 4
    for (const std::size_t line : problem_->lines_through(row, column)) {
        scored.numerator *= lines_[line].unplaced;
        scored.denominator *= lines_[line].unset;
    }
    return scored;
}

Candidate Board::candidate(std::size_t pixel) const {
    return candidate(pixel / problem_->columns, pixel % problem_->columns);
}

Candidate Board::best_of_row(std::size_t row, std::size_t first, std::size_t most) const {
    const std::size_t end = first + std::min(most, problem_->columns - first);
    Candidate best;
    // No score is above 1.
    for (std::size_t column = first; column < end && best.numerator != best.denominator; ++column) {
        if (const Candidate scored = candidate(row, column); scored.outranks(best)) {
            best = scored;
        }
    }
    return best;
}

void Board::place(std::size_t pixel) {
    image_[pixel] = white;
    for (const std::size_t line :
         problem_->lines_through(pixel / problem_->columns, pixel % problem_->columns)) {
        --lines_[line].unplaced;
        --lines_[line].unset;
    }
}

void reconstruct_plainly(const Problem& problem, std::span<std::uint8_t> image) {
    constexpr std::size_t worth_threads = 100'000;
    Board board(problem, image);
    std::vector<Candidate> nominees(problem.rows);
    while (true) {
#pragma omp parallel for if (problem.pixels() > worth_threads)
        for (std::size_t row = 0; row < problem.rows; ++row) {
            nominees[row] = board.best_of_row(row);
        }
        const Candidate best = *std::ranges::min_element(nominees, &Candidate::outranks);
        if (best.numerator == 0) {
            return;
        }
        board.place(best.pixel);
    }
}

void reconstruct_lazily(const Problem& problem, std::span<std::uint8_t> image) {
    constexpr std::size_t piece = 64;
    Board board(problem, image);
    const auto lower = [](const Candidate& a, const Candidate& b) { return b.outranks(a); };
    std::priority_queue<Candidate, std::vector<Candidate>, decltype(lower)> nominees;
    const auto nominate = [&](std::size_t row, std::size_t first) {
        if (const Candidate best = board.best_of_row(row, first, piece); best.numerator != 0) {
            nominees.push(best);
        }
    };
    for (std::size_t row = 0; row < problem.rows; ++row) {
        for (std::size_t first = 0; first < problem.columns; first += piece) {
            nominate(row, first);
        }
    }
    while (!nominees.empty()) {
        const Candidate top = nominees.top();
        nominees.pop();
        // Scores only fall, so a top nominee that has kept its score beats every pixel.
        if (!top.outranks(board.candidate(top.pixel))) {
            board.place(top.pixel);
        }
        nominate(top.pixel / problem.columns, top.pixel % problem.columns / piece * piece);
    }
}

}  // namespace bemap::backprojection
