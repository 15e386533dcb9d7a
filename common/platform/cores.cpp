#include "common/platform/cores.hpp"

#include <sched.h>
#include <unistd.h>

#include <filesystem>
#include <string>

namespace bemap {

bool may_use_every_core() {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 &&
           CPU_COUNT(&allowed) == sysconf(_SC_NPROCESSORS_CONF);
}

OwnCore::OwnCore() {
    const int ours = sched_getcpu();
    for (const auto& task : std::filesystem::directory_iterator("/proc/self/task")) {
        const pid_t thread = std::stoi(task.path().filename());
        cpu_set_t before;
        // The caller stays free, since any thread that it starts would inherit its limit.
        if (thread == gettid() || sched_getaffinity(thread, sizeof before, &before) != 0) {
            continue;
        }
        cpu_set_t elsewhere = before;
        CPU_CLR(ours, &elsewhere);
        // An empty set is refused, so a thread that may run nowhere else stays as it is.
        if (sched_setaffinity(thread, sizeof elsewhere, &elsewhere) == 0) {
            undo_.emplace_back([=] { sched_setaffinity(thread, sizeof before, &before); });
        }
    }
}

OwnCore::~OwnCore() {
    for (const auto& undo : undo_) {
        undo();
    }
}

}  // namespace bemap
