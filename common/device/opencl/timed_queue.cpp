#include "common/device/opencl/timed_queue.hpp"

namespace bemap::opencl {

TimedQueue::TimedQueue(cl_context context, cl_device_id device)
    : queue_(create("opening the device", clReleaseCommandQueue, clCreateCommandQueue, context,
                    device, CL_QUEUE_PROFILING_ENABLE)) {}

void TimedQueue::finish() {
    check(clFinish(queue_.get()), "waiting for the device");
}

double TimedQueue::time(const Step& step) {
    // A vendor library enqueues past us, so its commands can only be bracketed by markers.
    const Owned<cl_event> before = marker();
    const auto span = std::make_shared<Span>();
    open_span_ = span;
    step();
    open_span_.reset();
    if (!span->first || span->lent_queue) {
        *span = {before, marker()};
    } else if (span->commands > commands_with_events) {
        span->last = marker();
    }
    finish();
    const auto stamp = [](const Owned<cl_event>& event, cl_profiling_info which) {
        return query<cl_ulong>(clGetEventProfilingInfo, event.get(), which);
    };
    const cl_ulong start = stamp(
        span->first, span->first == before ? CL_PROFILING_COMMAND_END : CL_PROFILING_COMMAND_START);
    return static_cast<double>(
               static_cast<cl_long>(stamp(span->last, CL_PROFILING_COMMAND_END) - start)) *
           1e-6;
}

cl_command_queue TimedQueue::lend() const {
    if (const std::shared_ptr<Span> span = open_span_.lock()) {
        span->lent_queue = true;
    }
    return queue_.get();
}

Owned<cl_event> TimedQueue::marker() {
    cl_event event = nullptr;
    check(clEnqueueMarkerWithWaitList(queue_.get(), 0, nullptr, &event), "a marker");
    return {event, clReleaseEvent};
}

}  // namespace bemap::opencl
