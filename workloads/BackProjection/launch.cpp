#include "workloads/BackProjection/launch.hpp"

#include <algorithm>
#include <limits>

#include "common/base/text.hpp"
#include "workloads/BackProjection/device_board.hpp"

namespace bemap::backprojection {
namespace {

constexpr std::uint32_t no_pixel = std::numeric_limits<std::uint32_t>::max();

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

Step one_launch(const Problem& problem, StageContext& stage) {
    const DeviceBoard board(problem, stage);
    const std::size_t group = stage.param("GROUP");
    const auto queue = stage.scratch<std::uint32_t>(problem.rows);
    return sequence({board.reset(), board.kernel("reconstruct", queue).over(group, group)});
}

}  // namespace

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

}  // namespace bemap::backprojection
