#include "common/platform/bulk_vector.hpp"

#include <sys/mman.h>

#include <memory>

#include "common/base/arithmetic.hpp"

namespace bemap {

void fault_in(void* memory, std::size_t bytes) {
    constexpr std::size_t page = 4 * kibibyte;
    constexpr std::size_t huge_page = 2 * mebibyte;
    if (std::align(huge_page, huge_page, memory, bytes) == nullptr) {
        return;
    }
    madvise(memory, bytes, MADV_HUGEPAGE);  // only advice, so a refusal does not matter
#pragma omp parallel for
    for (std::size_t at = 0; at < bytes; at += page) {
        static_cast<volatile char*>(memory)[at] = 0;
    }
}

}  // namespace bemap
