#pragma once

#include <atomic>
#include <cstddef>
#include <exception>

namespace bemap {

/// Calls `work` for each index below `count`, on all threads. An exception that left an OpenMP loop
/// would end the program; here that of the lowest index is thrown, as from a plain loop.
template <class Work>
void in_parallel(std::size_t count, const Work& work) {
    std::atomic<std::size_t> faulty = count;
    std::exception_ptr fault;
#pragma omp parallel for schedule(dynamic) if (count > 1)
    for (std::size_t index = 0; index < count; ++index) {
        try {
            if (index < faulty) {
                work(index);
            }
        } catch (...) {
#pragma omp critical
            if (index < faulty) {
                faulty = index;
                fault = std::current_exception();
            }
        }
    }
    if (fault) {
        std::rethrow_exception(fault);
    }
}

}  // namespace bemap
