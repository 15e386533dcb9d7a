#include "common/platform/own_core.hpp"

#include <sched.h>

#include <future>

#include "tests/support/support.hpp"

namespace bemap {
namespace {

std::vector<int> allowed_cores() {
    cpu_set_t set;
    sched_getaffinity(0, sizeof set, &set);
    std::vector<int> cores;
    for (int core = 0; core < CPU_SETSIZE; ++core) {
        if (CPU_ISSET(core, &set)) {
            cores.push_back(core);
        }
    }
    return cores;
}

TEST(OwnCore, KeepsOtherThreadsOffOneCoreUntilItEnds) {
    const std::vector<int> all = allowed_cores();
    if (all.size() < 2) {
        GTEST_SKIP() << "needs two cores";
    }
    std::promise<void> reserved;
    std::future<std::vector<int>> others = std::async(std::launch::async, [&] {
        reserved.get_future().wait();
        return allowed_cores();
    });
    {
        const OwnCore own;
        reserved.set_value();
        std::vector<int> cores = others.get();
        EXPECT_THAT(allowed_cores(), testing::SizeIs(1));
        cores.push_back(allowed_cores().front());
        EXPECT_THAT(cores, testing::UnorderedElementsAreArray(all));
    }
    EXPECT_EQ(allowed_cores(), all);
}

}  // namespace
}  // namespace bemap
