#include <algorithm>

#include "workloads/DenseMatVec/launch.hpp"

// The launch of kernels/08_cpu_vectors.cl.

namespace bemap::matvec {
namespace {

constexpr std::size_t vector_floats = 8;
constexpr std::size_t streams = 6;  // STREAMS
constexpr std::size_t longest_unrolled_row = 64;
// Of short rows: those that a stream takes in one turn, which fill a cache line of x or y.
constexpr std::size_t block_rows = 16;
// Less than this is read before another core would wake.
constexpr std::size_t least_share_bytes = 128 * kibibyte;
// This much of x stays in a core's own cache while a tile's rows pass.
constexpr std::size_t cached_terms = 32 * kibibyte;
// So many rows then share it that fetching it costs little.
constexpr std::size_t least_long_rows = 11 * streams;

/// What one item takes: so many outputs, over so many terms.
struct Share {
    std::size_t outputs;
    std::size_t terms;
};

// Gives each stream an odd number of blocks, so that the streams reach new pages at different
// times.
std::size_t share_of_rows(std::size_t rows, std::size_t items, std::size_t block) {
    return streams * block * (ceil_div(rows, items * streams * block) | 1U);
}

// Shares out the outputs first, and the terms only where that makes too few items.
Share share_of(const Problem& problem, const StageContext& stage, std::size_t block) {
    const std::size_t items =
        std::min(stage.param("ITEMS_A_CORE") * stage.device().info().compute_units,
                 ceil_div(problem.matrix.elements.size(), least_share_bytes));
    const std::size_t outputs = problem.outputs();
    const std::size_t terms = problem.terms();
    if (problem.transposed) {
        const std::size_t strips = ceil_div(outputs, stage.param("STRIP"));
        return {round_up(ceil_div(outputs, strips), 2 * vector_floats),
                share_of_rows(terms, ceil_div(items, strips), block)};
    }
    const std::size_t rows = std::max<std::size_t>(share_of_rows(outputs, items, block),
                                                   terms > cached_terms ? least_long_rows : 0);
    const std::size_t spans =
        std::max(items / 2 / ceil_div(outputs, rows), ceil_div(terms, cached_terms));
    return {rows, round_up(ceil_div(terms, spans), 2 * vector_floats)};
}

}  // namespace

Step prepare_cpu_vectors(const Problem& problem, StageContext& stage) {
    const StoredMatrix& stored = problem.matrix;
    // Probes of other lengths share one build.
    const bool is_short =
        stored.pitch <= longest_unrolled_row && stored.pitch == problem.planned.columns;
    const std::size_t block = is_short ? block_rows : 1;
    stage.define("SHORT_ROW", is_short ? stored.pitch : 0);
    const Share share = share_of(problem, stage, block);
    const std::size_t outputs = problem.outputs();
    const std::size_t tiles = ceil_div(outputs, share.outputs);
    const std::size_t spans = ceil_div(problem.terms(), share.terms);

    const Vectors on =
        upload_vectors(problem, stage, stored.pitch, round_up(problem.terms(), block_rows));
    const std::size_t zeros = (round_up(stored.rows, block) - stored.rows) * stored.pitch +
                              round_up(stored.columns, vector_floats) - stored.columns;
    const Memory matrix = upload_rows(problem, stage, stored.pitch, zeros);
    const Buffer<float> partial =
        spans == 1 ? on.y : stage.scratch<float>(spans * outputs + vector_floats);
    const Kernel multiply = stage.kernel("multiply", matrix, on.x, partial, on.shape,
                                         word(share.outputs), word(share.terms));
    if (spans == 1) {
        return multiply.over({tiles, 1}, 1);
    }
    constexpr std::size_t outputs_an_item = 4096;
    const Kernel add =
        stage.kernel("add_spans", partial, on.y, word(outputs), word(spans), word(outputs_an_item));
    return sequence(
        {multiply.over({tiles, spans}, 1), add.over(ceil_div(outputs, outputs_an_item), 1)});
}

}  // namespace bemap::matvec
