#pragma once

#include <memory>

#include "common/device/driver.hpp"
#include "common/device/opencl/opencl_api.hpp"

namespace bemap::opencl {

/// A command queue that can time a step, from the start of its first command to the end of its
/// last.
class TimedQueue {
public:
    TimedQueue(cl_context context, cl_device_id device);

    /// For calls that need not be timed.
    [[nodiscard]] const Owned<cl_command_queue>& untimed() const { return queue_; }
    /// For a library, whose commands in a step are timed too.
    [[nodiscard]] cl_command_queue lend() const;

    /// Calls a clEnqueue function with the queue before the arguments, and the events after them.
    template <class Command, class... Args>
    cl_int enqueue(Command command, Args... arguments) {
        const std::shared_ptr<Span> span = open_span_.lock();
        const bool timed = span && ++span->commands <= commands_with_events;
        cl_event event = nullptr;
        const cl_int code =
            command(queue_.get(), arguments..., 0, nullptr, timed ? &event : nullptr);
        if (timed && code == CL_SUCCESS) {
            span->last = {event, clReleaseEvent};
            span->first = span->first ? span->first : span->last;
        }
        return code;
    }

    void finish();
    /// In milliseconds, by the device's clock.
    [[nodiscard]] double time(const Step& step);

private:
    struct Span {
        Owned<cl_event> first;
        Owned<cl_event> last;
        std::size_t commands = 0;
        bool lent_queue = false;
    };

    // An event more than doubles what a launch costs under NVIDIA's driver. So only a short step
    // ends on its last command's own event, and a longer one on a marker.
    static constexpr std::size_t commands_with_events = 4;

    Owned<cl_event> marker();

    Owned<cl_command_queue> queue_;
    std::weak_ptr<Span> open_span_;  // weak, so that a step that throws closes it
};

}  // namespace bemap::opencl
