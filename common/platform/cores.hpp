#pragma once

#include <functional>
#include <vector>

namespace bemap {

/// False where taskset, a launcher or a container keeps this thread to some cores.
[[nodiscard]] bool may_use_every_core();

/// While this lives, the process's other threads keep off the core that the calling thread is on.
/// Linux often wakes a pool's thread on the core of the one that woke it, and leaves it there.
class OwnCore {
public:
    OwnCore();
    OwnCore(const OwnCore&) = delete;
    OwnCore& operator=(const OwnCore&) = delete;
    ~OwnCore();

private:
    std::vector<std::function<void()>> undo_;
};

}  // namespace bemap
