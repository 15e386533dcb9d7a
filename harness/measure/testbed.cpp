#include "harness/measure/testbed.hpp"

#include <algorithm>

#include "common/base/arithmetic.hpp"

namespace bemap {

namespace embedded {
SourceFiles harness_kernels();
}

namespace {

constexpr std::size_t chains = 12;
constexpr std::size_t rounds = 4096;
constexpr std::size_t cpu_block_bytes = 4 * mebibyte;

std::size_t roof_group(const DeviceInfo& device) {
    return device.is_cpu() ? 1 : std::min<std::size_t>(256, device.max_group_size);
}

}  // namespace

RoofKernels::RoofKernels(Device& device, std::size_t depth)
    : device_(&device),
      words_(device.info().is_cpu() ? 8192 : depth),
      program_(device.build({.text = std::string(embedded::harness_kernels().at("roof.cl")),
                             .name = "roof.cl",
                             .defines = {{"WORDS", std::to_string(words_)},
                                         {"STREAMS", std::to_string(depth)},
                                         {"CHAINS", std::to_string(chains)},
                                         {"ROUNDS", std::to_string(rounds)}}})),
      sink_(device.upload(std::array<float, 16>{})) {}

Step RoofKernels::over_bytes(const Kernel& kernel, std::size_t bytes) const {
    const std::size_t word_bytes = device_->info().is_cpu() ? 64 : 16;
    return kernel.over(bytes / word_bytes / words_, roof_group(device_->info()));
}

Step RoofKernels::read(const Memory& from) const {
    return over_bytes(program_.kernel("read_words", from, sink_), from.bytes);
}

Step RoofKernels::copy(const Memory& from, const Memory& to) const {
    return over_bytes(program_.kernel("copy_words", from, to), from.bytes);
}

Step RoofKernels::displace(const Memory& ballast) const {
    if (!device_->info().is_cpu()) {
        return read(ballast);
    }
    return program_.kernel("displace", ballast, std::uint32_t{cpu_block_bytes})
        .over(ballast.bytes / cpu_block_bytes, 1);
}

RoofKernels::Arithmetic RoofKernels::multiply_add() const {
    const DeviceInfo& info = device_->info();
    const std::size_t items = info.compute_units * roof_group(info) * (info.is_cpu() ? 256 : 32);
    const std::size_t lanes = info.is_cpu() ? 16 : 1;
    return {program_.kernel("multiply_add", sink_, 0.5F).over(items, roof_group(info)),
            static_cast<double>(2 * items * lanes * chains * rounds)};
}

Step RoofKernels::nothing() const {
    return program_.kernel("nothing").over(1, 1);
}

const Sensors& Testbed::sensors() {
    return sensors_ ? *sensors_ : sensors_.emplace(device_->info());
}

const Memory& Testbed::ballast() {
    if (!ballast_.handle) {
        // NVIDIA's OpenCL reports a tenth of the real cache, and a CPU's driver only one of the
        // caches that its cores have among them. So both get a generous least size.
        const DeviceInfo& info = device_->info();
        const std::size_t least =
            info.is_cpu() ? 4 * cpu_block_bytes * std::max<std::size_t>(info.compute_units, 4)
                          : 256 * mebibyte;
        const std::size_t wanted = std::max(4 * info.cache_size, least);
        const std::size_t room = std::min(info.max_allocation, info.global_memory / 8);
        ballast_ = device_->allocate<std::byte>(std::min(wanted, room) / mebibyte * mebibyte);
        device_->fill(ballast_, std::byte{0});
    }
    return ballast_;
}

void Testbed::evict() {
    if (!evict_) {
        evict_ = RoofKernels(*device_, 4).displace(ballast());
    }
    evict_();
}

}  // namespace bemap
