#include "common/parallel/reduce.hpp"

#include "common/base/error.hpp"
#include "common/parallel/chunks.hpp"

namespace bemap::parallel {

Step reduce(const Workspace& workspace, const Elements& values, const Elements& result,
            const Reduction& reduction, const Argument& identity) {
    const std::size_t columns = reduction.columns;
    if (columns == 0 || values.count % columns != 0 || result.count < columns) {
        throw failure("cannot reduce {} values in {} columns into {} results", values.count,
                      columns, result.count);
    }
    const Chunks chunks = cut_into_chunks(workspace, values, result, reduction, identity);
    if (chunks.count == 1) {
        return chunks.find_totals;
    }
    const Kernel finish = chunks.program.kernel("total_columns", chunks.totals, chunks.count,
                                                result.memory, reduction.operation, identity);
    return sequence(
        {chunks.find_totals, finish.over(columns * workspace.group(), workspace.group())});
}

}  // namespace bemap::parallel
