#pragma once

#include <functional>
#include <vector>

namespace bemap {

/// While this lives, the calling thread stays on its core and the process's other threads keep off
/// it. Linux often wakes a pool's thread on the core of the one that woke it, and leaves it there.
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
