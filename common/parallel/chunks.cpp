#include "common/parallel/chunks.hpp"

#include <algorithm>

#include "common/base/error.hpp"

namespace bemap::parallel {
namespace {

// Enough groups to fill a GPU, and few enough that one group soon combines their totals.
constexpr std::size_t most_chunks = 1024;
// Odd, so that items that walk their own values in local memory never share a bank.
constexpr std::size_t values_an_item = 9;
constexpr std::size_t values_a_tile = Workspace::wide_group * values_an_item;
// One group is through these sooner than a second launch would start.
constexpr std::size_t tiles_of_a_lone_chunk = 2;

}  // namespace

Chunks cut_into_chunks(const Workspace& workspace, const Elements& values, const Elements& result,
                       const Reduction& reduction, const Argument& identity) {
    Device& device = workspace.device();
    if ((values.type == "double" || result.type == "double") && !device.info().double_precision) {
        throw unsupported("{} has no double precision", device.info().name);
    }
    const Program program = device.build({
        .text = "#include \"scan.cl\"\n",
        .name = "chunks.cl",
        .defines = {{"INPUT", std::string(values.type)},
                    {"TOTAL", std::string(result.type)},
                    {"TRANSFORM", "(" + reduction.transform + ")"},
                    {"GROUP", std::to_string(workspace.group())},
                    {"ITEMS", std::to_string(values_an_item)}},
    });

    const std::size_t rows = values.count / reduction.columns;
    const std::size_t chunks = rows <= tiles_of_a_lone_chunk * values_a_tile ? 1 : most_chunks;
    const std::size_t rows_each =
        round_up(std::max<std::size_t>(ceil_div(rows, chunks), 1), values_a_tile);
    const std::size_t count = std::max<std::size_t>(ceil_div(rows, rows_each), 1);
    const Memory totals =
        count == 1 ? result.memory : workspace.scratch<std::uint64_t>(count * reduction.columns);
    const Kernel kernel = program.kernel("total_chunks", values.memory, rows, rows_each, totals,
                                         reduction.operation, identity);
    const Range items(reduction.columns * workspace.group(), count);
    return {program, count, rows_each, totals, kernel.over(items, workspace.group())};
}

}  // namespace bemap::parallel
