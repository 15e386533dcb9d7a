#include "harness/measure/roof.hpp"

#include <algorithm>

#include "common/base/arithmetic.hpp"
#include "common/base/stopwatch.hpp"
#include "harness/measure/sampler.hpp"
#include "harness/measure/testbed.hpp"

namespace bemap {
namespace {

/// A roof is a limit, so it takes the quick end of the samples: the first decile.
double quick_milliseconds(
    Device& device, const Step& step, const Step& before_each = [] {}) {
    StepClock clock(device);
    clock.run(step);
    clock.forget_samples();
    for (const Stopwatch spent;
         clock.count() < 5 || (spent.milliseconds() < 25 && clock.count() < 100);) {
        before_each();
        clock.run(step);
    }
    std::vector<double> samples = clock.samples();
    std::ranges::sort(samples);
    return samples[samples.size() / 10];
}

double billions_a_second(Device& device, const Step& step, double amount) {
    return amount / quick_milliseconds(device, step) * 1e-6;
}

/// On a large GPU the ballast passes so quickly that starting and draining the kernel would show.
std::size_t stream_bytes(Testbed& testbed) {
    const DeviceInfo& info = testbed.device().info();
    const bool is_large_gpu =
        !info.is_cpu() && info.max_allocation >= gibibyte && info.global_memory >= 16 * gibibyte;
    return is_large_gpu ? gibibyte : testbed.ballast().bytes;
}

}  // namespace

Roof measure_roof(Testbed& testbed) {
    Device& device = testbed.device();
    const Memory from = device.allocate<std::byte>(stream_bytes(testbed));
    const Memory to = device.allocate<std::byte>(from.bytes);
    device.fill(from, std::byte{0});
    // A CPU would keep a part of the stream from one sample to the next.
    const auto stream_rate = [&](const Step& step) {
        const Step evict = [&] {
            if (device.info().is_cpu()) {
                testbed.evict();
            }
        };
        return static_cast<double>(from.bytes) / quick_milliseconds(device, step, evict) * 1e-6;
    };
    Roof roof;
    for (const std::size_t depth : {1, 4}) {
        const RoofKernels kernels(device, depth);
        roof.read_gb_s = std::max(roof.read_gb_s, stream_rate(kernels.read(from)));
        roof.copy_gb_s = std::max(roof.copy_gb_s, 2 * stream_rate(kernels.copy(from, to)));
    }
    const RoofKernels kernels(device, 4);
    const auto [arithmetic, flops] = kernels.multiply_add();
    roof.fp32_gflop_s = billions_a_second(device, arithmetic, flops);
    roof.launch_us = 1000 * quick_milliseconds(device, kernels.nothing());

    const std::size_t size = std::min(32 * mebibyte, to.bytes);
    const Handle pinned = device.driver().allocate_pinned(size);
    const std::span host(static_cast<std::byte*>(pinned.get()), size);
    std::ranges::fill(host, std::byte{0});
    roof.transfer_gb_s = billions_a_second(
        device, [&] { device.driver().write(to, 0, host); }, static_cast<double>(size));
    return roof;
}

Floor floor_of(const Cost& cost, const Roof& roof) {
    if (roof.read_gb_s <= 0 || roof.copy_gb_s <= 0 || roof.fp32_gflop_s <= 0) {
        return {};
    }
    const double bytes = cost.bytes_read + cost.bytes_written;
    const Floor memory = cost.bytes_written * 16 <= cost.bytes_read
                             ? Floor{bytes / roof.read_gb_s * 1e-6, "read"}
                             : Floor{bytes / roof.copy_gb_s * 1e-6, "copy"};
    const Floor arithmetic{cost.flops / roof.fp32_gflop_s * 1e-6, "fp32"};
    return arithmetic.milliseconds > memory.milliseconds ? arithmetic : memory;
}

}  // namespace bemap
