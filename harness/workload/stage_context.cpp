#include "harness/workload/stage_context.hpp"

#include "common/base/stopwatch.hpp"

namespace bemap {

StageContext::StageContext(Device& device, Source source, Params params)
    : device_(&device), source_(std::move(source)), params_(std::move(params)) {
    for (const auto& [axis, value] : params_) {
        define(axis, value);
    }
}

std::size_t StageContext::param(const std::string& axis) const {
    if (!params_.contains(axis)) {
        throw failure("the stage has no axis {}", axis);
    }
    return static_cast<std::size_t>(params_.at(axis));
}

void StageContext::define(const std::string& name, const std::string& value) {
    source_.defines[name] = value;
}

Memory StageContext::add_input(const Bytes& bytes, std::size_t zeros) {
    const Stopwatch stopwatch;
    Buffer<std::byte> buffer = device_->allocate<std::byte>(bytes.size() + zeros);
    device_->write(buffer, bytes);
    device_->write(buffer, std::vector<std::byte>(zeros), bytes.size());
    inputs_.push_back({{buffer.handle, bytes.size()}, bytes});
    upload_ms_ += stopwatch.milliseconds();
    return buffer;
}

Texture StageContext::input(const Array<float>& texels, const TextureFormat& format) {
    const Stopwatch stopwatch;
    Texture texture = device_->texture(format);
    const Buffer<float> rows = device_->upload(texels);
    device_->copy(rows, texture);
    device_->finish();
    upload_ms_ += stopwatch.milliseconds();
    texture_bytes_ += format.bytes();
    return texture;
}

Memory StageContext::add_guarded(std::size_t bytes, bool is_output) {
    // The second band starts at the very next byte, and ends on a multiple that fills quickly.
    const std::size_t pages = ceil_div(bytes, guard_bytes) + 2;
    const Memory with_guards = device_->allocate<std::array<std::byte, guard_bytes>>(pages);
    Memory memory{
        device_->driver().slice(with_guards, guard_bytes, std::max<std::size_t>(bytes, 1)), bytes};
    guarded_.push_back({with_guards, memory, is_output});
    return memory;
}

Kernel StageContext::unbound_kernel(const std::string& name) {
    if (built_.empty() || built_.back().defines != source_.defines ||
        built_.back().text != source_.text) {
        built_.push_back(source_);
    }
    Kernel kernel = device_->build(source_).kernel(name);
    functions_.push_back(kernel.function());
    return kernel;
}

Step StageContext::phase(const std::string& name, Step step) {
    has_phases_ = true;
    return [this, name, step = std::move(step)] {
        if (phase_ms_ == nullptr) {
            return step();
        }
        (*phase_ms_)[name] += device_->time(step);
    };
}

}  // namespace bemap
