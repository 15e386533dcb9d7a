#include "common/platform/cores.hpp"

#include <sched.h>

#include <barrier>
#include <future>
#include <thread>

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
    std::barrier turn(2);
    std::vector<int> during;
    std::vector<int> after;
    std::thread other([&] {
        turn.arrive_and_wait();
        during = allowed_cores();
        EXPECT_FALSE(may_use_every_core());
        turn.arrive_and_wait();
        turn.arrive_and_wait();
        after = allowed_cores();
    });
    {
        const OwnCore own;
        turn.arrive_and_wait();
        EXPECT_EQ(std::async(std::launch::async, allowed_cores).get(), all);
        turn.arrive_and_wait();
    }
    turn.arrive_and_wait();
    other.join();
    EXPECT_EQ(during.size(), all.size() - 1);
    EXPECT_EQ(after, all);
}

}  // namespace
}  // namespace bemap
