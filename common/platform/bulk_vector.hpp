#pragma once

#include <cstddef>
#include <vector>

namespace bemap {

/// Has the system map fresh memory now, on all cores. Its content is then unspecified.
void fault_in(void* memory, std::size_t bytes);

/// A vector of zeros. One core would take longer to fault in a large one than all take to fill it.
template <class T>
[[nodiscard]] std::vector<T> bulk_vector(std::size_t count) {
    std::vector<T> values;
    values.reserve(count);
    fault_in(values.data(), count * sizeof(T));
    values.resize(count);
    return values;
}

}  // namespace bemap
