#include <algorithm>

#include "workloads/BackProjection/device_board.hpp"
#include "workloads/BackProjection/launch.hpp"
#include "workloads/BackProjection/reference.hpp"

// The launch of kernels/00_naive.cl, the one stage whose picks the host makes.

namespace bemap::backprojection {
namespace {

float top_of(const float* scores, std::size_t count) {
    float top = 0;
#pragma omp simd reduction(max : top)
    for (std::size_t index = 0; index < count; ++index) {
        top = scores[index] > top ? scores[index] : top;
    }
    return top;
}

/// The exact best of the rows that float scores cannot rule out.
Candidate pick_on_host(const Board& board, std::span<const float> scores, std::size_t columns) {
    std::vector<float> tops(scores.size() / columns);
    for (std::size_t row = 0; row < tops.size(); ++row) {
        tops[row] = top_of(&scores[row * columns], columns);
    }
    const float threshold = std::ranges::max(tops) * near_share;
    Candidate best;
    for (std::size_t row = 0; threshold > 0 && row < tops.size(); ++row) {
        if (tops[row] >= threshold) {
            best = std::min(best, board.best_of_row(row), std::mem_fn(&Candidate::outranks));
        }
    }
    return best;
}

}  // namespace

Step prepare_naive(const Problem& problem, StageContext& stage) {
    skip_if_slow(problem, stage, {60, 3, 80}, {40, 1, 20});
    const DeviceBoard board(problem, stage, problem.pixels());
    const Step score_all = board.kernel("score_all").over(problem.pixels(), plain_group);
    return [problem, &stage, board, score_all, reset = board.reset()] {
        std::vector<std::uint8_t> image(problem.pixels());
        std::vector<float> host_scores(problem.pixels());
        Board host_board(problem, image);
        reset();
        while (true) {
            score_all();
            stage.device().read(board.scores(), host_scores);
            const Candidate best = pick_on_host(host_board, host_scores, problem.columns);
            if (best.numerator == 0) {
                return;
            }
            host_board.place(best.pixel);
            board.kernel("place_one", static_cast<std::uint32_t>(best.pixel)).launch(1, 1);
        }
    };
}

}  // namespace bemap::backprojection
