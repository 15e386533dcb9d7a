#include "common/platform/own_core.hpp"

#include <sched.h>
#include <unistd.h>

#include <filesystem>
#include <string>

namespace bemap {

OwnCore::OwnCore() {
    cpu_set_t ours;
    CPU_ZERO(&ours);
    CPU_SET(sched_getcpu(), &ours);
    for (const auto& task : std::filesystem::directory_iterator("/proc/self/task")) {
        const pid_t thread = std::stoi(task.path().filename());
        cpu_set_t before;
        if (sched_getaffinity(thread, sizeof before, &before) != 0) {
            continue;  // it has ended meanwhile
        }
        cpu_set_t elsewhere;
        CPU_OR(&elsewhere, &before, &ours);
        CPU_XOR(&elsewhere, &elsewhere, &ours);
        // An empty set is refused, so a thread that may run nowhere else stays as it is.
        if (sched_setaffinity(thread, sizeof before, thread == gettid() ? &ours : &elsewhere) ==
            0) {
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
