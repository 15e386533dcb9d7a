#pragma once

#include <cstddef>

#include "common/parallel/reduce.hpp"

namespace bemap::parallel {

/// The first half of both reduce and scan: the rows are cut into chunks, and a group totals each.
struct Chunks {
    Program program;
    std::size_t count;
    std::size_t rows_each;
    Memory totals;  // the result itself, if there is one chunk
    Step find_totals;
};

[[nodiscard]] Chunks cut_into_chunks(const Workspace& workspace, const Elements& values,
                                     const Elements& result, const Reduction& reduction,
                                     const Argument& identity);

}  // namespace bemap::parallel
