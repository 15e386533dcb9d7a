// Stands in for common/platform/shared_memory.cpp. On the heap, ASan guards the ends of an Array
// and libFuzzer sees its size.

#include <cstdlib>

#include "common/platform/shared_memory.hpp"

namespace bemap {

SharedMemory::SharedMemory(std::size_t size) : size_(size), address_(std::calloc(size, 1)) {}

SharedMemory::SharedMemory(Descriptor /*descriptor*/) {
    std::abort();
}

SharedMemory::~SharedMemory() {
    std::free(address_);
}

}  // namespace bemap
