#include <algorithm>
#include <limits>

#include "common/base/text.hpp"
#include "workloads/BackProjection/problem.hpp"
#include "workloads/BackProjection/reference.hpp"

namespace bemap::backprojection {
namespace {

/// A float score is within 2^-19 of the true one: four quotients of rounded counts, each good to
/// 2.5 ulps, and three products. So a pixel below this share of another's score cannot outrank it.
constexpr float near_share = 1 - 0x1p-17F;
constexpr std::uint32_t no_pixel = std::numeric_limits<std::uint32_t>::max();
constexpr std::size_t plain_group = 64;

/// What a pick costs, roughly, as measured on two CPU cores and on an H100.
struct Pace {
    double fixed_us = 0;
    double ns_a_pixel = 0;
    double ns_a_line = 0;  // for each row and column
};

void skip_if_slow(const Problem& problem, const StageContext& stage, Pace on_cpu, Pace on_gpu) {
    constexpr double most_seconds = 5;
    const Pace pace = stage.device().info().is_cpu() ? on_cpu : on_gpu;
    const double seconds =
        static_cast<double>(problem.set_pixels) * 1e-9 *
        (pace.fixed_us * 1e3 + pace.ns_a_pixel * static_cast<double>(problem.pixels()) +
         pace.ns_a_line * static_cast<double>(problem.rows + problem.columns));
    if (seconds > most_seconds) {
        throw unsupported("up to {} picks would take about {:.0f} s a run; the limit is {} s",
                          problem.set_pixels, seconds, most_seconds);
    }
}

/// The buffers of kernels/board.h.
class DeviceBoard {
public:
    DeviceBoard(const Problem& problem, StageContext& stage, std::size_t kept_scores = 1)
        : stage_(&stage),
          rows_(static_cast<int>(problem.rows)),
          columns_(static_cast<int>(problem.columns)),
          start_(stage.input(problem.lines)),
          lines_(stage.scratch<Line>(problem.lines.size())),
          ratios_(stage.scratch<float>(problem.lines.size())),
          nominees_(stage.scratch<std::array<std::uint32_t, 2>>(problem.rows)),
          image_(stage.output<std::uint8_t>(problem.pixels())),
          scores_(stage.scratch<float>(kept_scores)) {
        stage.define("NEAR_SHARE", float_literal(near_share));
    }

    /// A kernel that takes BOARD_PARAMETERS and then `more`.
    template <class... Args>
    [[nodiscard]] Kernel kernel(const std::string& name, const Args&... more) const {
        return stage_->kernel(name, rows_, columns_, lines_, ratios_, nominees_, image_, scores_,
                              more...);
    }

    [[nodiscard]] Step reset() const {
        return sequence({[device = &stage_->device(), image = image_] { device->fill(image, {}); },
                         kernel("reset", start_).over(start_.size(), plain_group)});
    }

    [[nodiscard]] const Buffer<float>& scores() const { return scores_; }

private:
    StageContext* stage_;
    int rows_;
    int columns_;
    Buffer<Line> start_;
    Buffer<Line> lines_;
    Buffer<float> ratios_;
    Memory nominees_;
    Buffer<std::uint8_t> image_;
    Buffer<float> scores_;
};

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

/// Repeats a turn until it leaves no_pixel in `last_pick`. Asking stalls the queue, so the host
/// asks once a batch; turns past the end change nothing.
Step in_batches(StageContext& stage, std::size_t batch, const Buffer<std::uint32_t>& last_pick,
                const Step& turn) {
    return [&stage, batch, last_pick, turn] {
        do {
            for (std::size_t count = 0; count < batch; ++count) {
                turn();
            }
        } while (stage.device().read_one(last_pick) != no_pixel);
    };
}

/// Two launches a pick.
template <class... Args>
Step pick_in_batches(const Problem& problem, StageContext& stage, const DeviceBoard& board,
                     const Args&... more) {
    const std::size_t group = stage.param("GROUP");
    const auto last_pick = stage.scratch<std::uint32_t>(1);
    return in_batches(stage, std::min<std::size_t>(32, problem.set_pixels + 1), last_pick,
                      sequence({board.kernel("nominate", more...).over(problem.rows * group, group),
                                board.kernel("pick", last_pick, more...).over(group, group)}));
}

Prepare<Problem> rescoring_all(Pace on_cpu, Pace on_gpu) {
    return [=](const Problem& problem, StageContext& stage) {
        skip_if_slow(problem, stage, on_cpu, on_gpu);
        const DeviceBoard board(problem, stage);
        return sequence({board.reset(), pick_in_batches(problem, stage, board)});
    };
}

Step prepare_four_lines(const Problem& problem, StageContext& stage) {
    skip_if_slow(problem, stage, {30, 1, 40}, {14, 0.004, 2});
    const DeviceBoard board(problem, stage, problem.pixels());
    return sequence({board.reset(), board.kernel("score_all").over(problem.pixels(), plain_group),
                     pick_in_batches(problem, stage, board)});
}

Step prepare_lazy_rows(const Problem& problem, StageContext& stage) {
    skip_if_slow(problem, stage, {10, 0, 15}, {14, 0, 2});
    const DeviceBoard board(problem, stage);
    const auto bar = stage.scratch<float>(1);
    return sequence({board.reset(), [&stage, bar] { stage.device().fill(bar, {}); },
                     pick_in_batches(problem, stage, board, bar)});
}

Step one_launch(const Problem& problem, StageContext& stage) {
    const DeviceBoard board(problem, stage);
    const std::size_t group = stage.param("GROUP");
    const auto queue = stage.scratch<std::uint32_t>(problem.rows);
    return sequence({board.reset(), board.kernel("reconstruct", queue).over(group, group)});
}

Prepare<Problem> one_launch_at(Pace on_cpu, Pace on_gpu) {
    return [=](const Problem& problem, StageContext& stage) {
        skip_if_slow(problem, stage, on_cpu, on_gpu);
        return one_launch(problem, stage);
    };
}

Step prepare_local_state(const Problem& problem, StageContext& stage) {
    skip_if_slow(problem, stage, {1, 0, 8}, {2, 0, 1.2});
    constexpr std::size_t left_for_the_rest = 2 * kibibyte;
    // CUDA allows no more than 48 KiB in arrays of fixed size.
    const std::size_t pool =
        std::min(stage.device().info().local_memory, 48 * kibibyte) - left_for_the_rest;
    const std::size_t needed = (problem.lines.size() + 3 * problem.rows) * sizeof(float);
    if (needed > pool) {
        throw unsupported("needs {} of local memory and has {}", format_bytes(needed),
                          format_bytes(pool));
    }
    stage.define("POOL_BYTES", pool);
    return one_launch(problem, stage);
}

Step prepare_cpu_tournament(const Problem& problem, StageContext& stage) {
    const DeviceBoard board(problem, stage, problem.columns);
    const auto tree = stage.scratch<std::array<std::uint64_t, 3>>(2 * problem.rows);
    const auto bounds =
        stage.scratch<float>(problem.rows * ceil_div(problem.columns, stage.param("BLOCK")));
    // These bytes make a float above any score.
    return sequence({board.reset(),
                     [&stage, bounds] { stage.device().fill(bounds, std::byte{0x40}); },
                     board.kernel("reconstruct", tree, bounds).over(1, 1)});
}

Step prepare_many_picks(const Problem& problem, StageContext& stage) {
    skip_if_slow(problem, stage, {4, 0, 16}, {});
    const DeviceBoard board(problem, stage);
    const std::size_t group = stage.param("GROUP");
    const std::size_t team = std::min(stage.param("TEAM"), group);
    const auto intake = stage.scratch<std::array<std::uint32_t, 3>>(1);
    const auto pool = stage.scratch<std::uint32_t>(stage.param("POOL"));
    const auto last_pick = stage.scratch<std::uint32_t>(1);
    const Step turn =
        sequence({board.kernel("nominate", intake, pool).over(problem.rows * team, team),
                  board.kernel("pick", last_pick, intake, pool).over(group, group)});
    return sequence({board.reset(), [&stage, intake] { stage.device().fill(intake, {}); },
                     in_batches(stage, 6, last_pick, turn)});
}

std::string best_stage(const Problem& problem, const DeviceInfo& device) {
    // So few picks are over, one by one, before the first pools have been launched.
    constexpr std::size_t few_picks = 80;
    return device.is_cpu()                   ? "08_cpu_tournament"
           : problem.set_pixels <= few_picks ? "07_local_state"
                                             : "09_many_picks";
}

Axis group_axis(std::int64_t on_gpu) {
    return {"GROUP", {1, 4, 16, 64, 128, 256, 512, 1024}, on_gpu, 4};
}

}  // namespace

Ladder<Problem> make_ladder() {
    Ladder<Problem> ladder;
    ladder.add({.kernel = "00_naive.cl",
                .idea = "Score every pixel on the device, and pick on the host",
                .prepare = prepare_naive});
    ladder.add({.kernel = "01_device_pick.cl",
                .parent = "00_naive",
                .idea = "Pick on the device, so that the host need not wait for each pick",
                .axes = {group_axis(256)},
                .prepare = rescoring_all({30, 2.5, 40}, {14, 0.01, 2})});
    ladder.add({.kernel = "02_line_ratios.cl",
                .parent = "01_device_pick",
                .idea = "Divide once a line, not four times a pixel",
                .axes = {group_axis(256)},
                .prepare = rescoring_all({30, 1.5, 40}, {14, 0.004, 2})});
    ladder.add({.kernel = "03_four_lines.cl",
                .parent = "02_line_ratios",
                .idea = "Keep the scores, and renew only the four lines that a pick changes",
                .axes = {group_axis(256)},
                .prepare = prepare_four_lines});
    ladder.add({.kernel = "04_lazy_rows.cl",
                .parent = "02_line_ratios",
                .idea = "Scores only fall, so search only the rows that may still win",
                .axes = {group_axis(256)},
                .prepare = prepare_lazy_rows});
    ladder.add({.kernel = "05_one_launch.cl",
                .parent = "04_lazy_rows",
                .idea = "Run the whole loop in one work-group, with barriers for launches",
                .axes = {group_axis(1024)},
                .prepare = one_launch_at({1, 0, 8}, {6, 0, 1})});
    const Axis team_axis{"TEAM", {32, 64, 128, 256}, 64, 32};
    ladder.add({.kernel = "06_row_teams.cl",
                .parent = "05_one_launch",
                .idea = "Split the group into teams that search their rows side by side",
                .axes = {group_axis(1024), team_axis},
                .prepare = one_launch_at({1, 0, 8}, {2, 0, 1.2})});
    ladder.add({.kernel = "07_local_state.cl",
                .parent = "06_row_teams",
                .idea = "Keep the ratios and the nominees in local memory",
                .axes = {group_axis(1024), team_axis},
                .prepare = prepare_local_state});
    ladder.add({.kernel = "08_cpu_tournament.cl",
                .parent = "05_one_launch",
                .idea = "One core: rows in a tournament tree, searched eight pixels at a time",
                .axes = {{"BLOCK", {32, 64, 128, 256, 512}, 128, 128}},
                .needs = {.cpu_vectors = true},
                .prepare = prepare_cpu_tournament});
    ladder.add({.kernel = "09_many_picks.cl",
                .parent = "04_lazy_rows",
                .idea = "Pool the best pixels, and set at once all that lead their four lines",
                .axes = {group_axis(1024),
                         {"TEAM", team_axis.values, 256, 32},
                         {"POOL", {128, 256, 512, 1024, 2048}, 2048, 512}},
                .prepare = prepare_many_picks});
    ladder.best = best_stage;
    return ladder;
}

}  // namespace bemap::backprojection
